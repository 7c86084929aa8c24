"""Named fields as an exercise. Tables, JSON and every other format that has such fields read them here."""
