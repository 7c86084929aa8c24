"""Bytes to text."""

from collections.abc import Callable

from corpus.formats.errors import FormatError

# What editors' programs save. Offering rarer encodings makes short files come out wrong.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "cp949", "gb18030"),
)


def decode(data: bytes, note: Callable[[str], object] = str) -> str:
    """The text of a file, with `\\n` for every kind of line end. `note` is told of an encoding that is a guess."""
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS)["encoding"]
    if not encoding:
        raise FormatError("This is not a text file, a workbook or a package.")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise FormatError(f"Byte {error.start + 1:,} is not text in a known encoding. Save it as UTF-8.") from error
    if not (encoding.lower().startswith("utf") or text.isascii()):
        note(f"The file was read as {encoding}. If letters look wrong, save it as UTF-8.")
    return unix_lines(text.lstrip("\ufeff"))


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
