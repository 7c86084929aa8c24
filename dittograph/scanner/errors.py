class BadInput(ValueError):
    """Exercises, a baseline or settings that cannot be read. The message names the place and the cause."""
