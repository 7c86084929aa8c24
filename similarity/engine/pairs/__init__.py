"""What is said of two exercises besides their score: their kind, their differences and their priority."""
