"""A text file as it was saved, and back again in the same encoding and with the same line ends."""

import codecs
import re
from dataclasses import dataclass
from functools import cached_property

from corpus.formats.decoding import encoding_of
from corpus.formats.reading import read
from corpus.formats.records import Reading, ReadOptions

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


@dataclass
class Original:
    """A file as it was imported. It is read again only where that is needed."""

    name: str
    data: bytes
    options: ReadOptions

    @cached_property
    def reading(self) -> Reading:
        return read(self.name, self.data, self.options)

    @property
    def is_zipped(self) -> bool:
        return self.data.startswith(b"PK\x03\x04")


class SavedText:
    """`lines` each end in a line end, which the last one loses again if the file had none there."""

    def __init__(self, original: Original) -> None:
        self._encoding = codecs.lookup(original.options.encoding or encoding_of(original.data)).name.removesuffix(
            "-sig"
        )
        if self._encoding in ("utf-16", "utf-32"):
            self._encoding += "-le" if original.data.startswith(codecs.BOM_LE) else "-be"
        text = original.data.decode(self._encoding)
        self._mark = "\ufeff" * text.startswith("\ufeff")
        self.newline = found[0] if (found := re.search(r"\r\n|\r|\n", text)) else "\n"
        self._is_open = not text.endswith(("\n", "\r"))
        self.text = text.lstrip("\ufeff") + self.newline * self._is_open

    @property
    def lines(self) -> list[str]:
        return _LINE.findall(self.text)

    def encoded(self, text: str, errors: str = "strict") -> bytes:
        """In UTF-8 where an edit has brought a letter that the file's own encoding lacks."""
        text = text.removesuffix(self.newline) if self._is_open else text
        try:
            return (self._mark + text).encode("utf-8" if self._encoding == "ascii" else self._encoding, errors)
        except UnicodeEncodeError:
            return text.encode("utf-8-sig")
