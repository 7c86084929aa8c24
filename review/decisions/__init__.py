"""What people decide. Every change goes through `history.acting`, and passes `gate` before it is committed."""
