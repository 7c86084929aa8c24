"""What the commands share in printing."""

# Persian and Indic spelling needs these, though they are not printed themselves.
_JOINERS = "\u200c\u200d"


def printable(line: str) -> str:
    """A file's text must not reach the terminal as control codes."""
    if line.isprintable():
        return line
    return "".join(sign if sign.isprintable() or sign in _JOINERS else " " for sign in line)
