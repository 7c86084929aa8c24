"""What the commands share in printing."""

import os
import sys

# Persian and Indic spelling needs these, though they are not printed themselves.
_JOINERS = "\u200c\u200d"


def shows_colours() -> bool:
    """Of standard output. Windows's own console would print the codes; newer terminals there name themselves."""
    understands = sys.platform != "win32" or any(name in os.environ for name in ("WT_SESSION", "TERM_PROGRAM"))
    return sys.stdout.isatty() and understands and not os.environ.get("NO_COLOR")


def printable(line: str) -> str:
    """A file's text must not reach the terminal as control codes."""
    if line.isprintable():
        return line
    return "".join(sign if sign.isprintable() or sign in _JOINERS else " " for sign in line)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))
