"""Orders that keep similar exercises apart."""
