"""What a section or a family overuses, in words."""
