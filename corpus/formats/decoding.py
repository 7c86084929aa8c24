"""Bytes to text."""

import charset_normalizer

from corpus.formats.errors import FormatError


def decode(data: bytes) -> str:
    """The text of a file, with `\\n` for every kind of line end."""
    match = charset_normalizer.from_bytes(data, threshold=10, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise FormatError("This is not a text file in a known encoding. Save it as UTF-8.")
    return unix_lines(str(match).lstrip("\ufeff"))


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
