class FormatError(ValueError):
    """Input that cannot be read or written. The message is meant for the person who supplied it."""


class NoExercises(FormatError):
    """A sound file that is not a bank of exercises. A search through a folder passes it over."""
