"""What the commands share in printing."""


def printable(line: str) -> str:
    """A file's text must not reach the terminal as control codes."""
    return "".join(character if character.isprintable() else " " for character in line)
