"""What a section teaches, how evenly and with what variety, and what to write or retire."""
