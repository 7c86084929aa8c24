"""Bytes to text."""

from corpus.formats.errors import FormatError

# What editors' programs save. Offering rarer encodings makes short files come out wrong.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "cp949", "gb18030"),
    "big5hkscs",
)


def decode(data: bytes, encoding: str = "") -> str:
    """The text of a file, with `\\n` for every kind of line end."""
    try:
        text = data.decode(encoding or encoding_of(data))
    except LookupError as error:
        raise FormatError(f"“{encoding[:40]}” is not an encoding. Name one such as utf-8, cp1252 or big5.") from error
    except UnicodeError as error:
        where = f"Byte {error.start + 1:,}" if isinstance(error, UnicodeDecodeError) else "The file"
        raise FormatError(f"{where} is not text in {encoding or 'a known encoding'}. Save it as UTF-8.") from error
    return unix_lines(text.lstrip("\ufeff"))


def encoding_of(data: bytes) -> str:
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS)["encoding"]
    if not encoding:
        raise FormatError("This is not a text file, a workbook or a package.")
    return encoding


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
