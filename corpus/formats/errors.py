class FormatError(ValueError):
    """Input that cannot be read or written. The message is meant for the person who supplied it."""
