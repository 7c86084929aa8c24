"""Taking a corpus back out: as the files that it came from, in another format, or as a list of changes."""
