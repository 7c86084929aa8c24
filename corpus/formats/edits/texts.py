"""A text file as it was saved, and back again in the same encoding and with the same line ends."""

import codecs
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from corpus.formats.decoding import encoding_of
from corpus.formats.reading import read
from corpus.formats.records import Reading, ReadOptions


@dataclass
class Original:
    """A file as it was imported. It is read again only where that is needed."""

    name: str
    data: bytes
    options: ReadOptions

    @cached_property
    def reading(self) -> Reading:
        return read(self.name, self.data, replace(self.options, encoding=self.encoding))

    @cached_property
    def encoding(self) -> str:
        return self.options.encoding or ("" if self.is_zipped else encoding_of(self.data))

    @property
    def is_zipped(self) -> bool:
        return self.data.startswith(b"PK\x03\x04")


class SavedText:
    def __init__(self, original: Original) -> None:
        self._data, self._encoding = original.data, codecs.lookup(original.encoding).name.removesuffix("-sig")
        if self._encoding in ("utf-16", "utf-32"):
            self._encoding += "-le" if original.data.startswith(codecs.BOM_LE) else "-be"
        first = self._stream().readline()
        self._mark = "\ufeff" * first.startswith("\ufeff")
        self.newline = first[len(first.rstrip("\r\n")) :] or "\n"
        self._is_open = not self._data.endswith(("\n".encode(self._encoding), "\r".encode(self._encoding)))

    @cached_property
    def text(self) -> str:
        return "".join(self.lines())

    def lines(self) -> Iterator[str]:
        """Each ends in a line end, which the last one loses again if the file had none there."""
        stream = self._stream()
        for line in chain([stream.readline().lstrip("\ufeff")], stream):
            yield line if line.endswith(("\n", "\r")) else line + self.newline

    def encoded(self, parts: Iterable[str], errors: str = "strict") -> bytes:
        """In UTF-8 where an edit has brought a letter that the file's own encoding lacks."""
        out = io.BytesIO()
        out.writelines(part.encode() for part in chain([self._mark], parts))
        data = out.getvalue().removesuffix(self.newline.encode() * self._is_open)
        try:
            return data if self._encoding in ("ascii", "utf-8") else data.decode().encode(self._encoding, errors)
        except UnicodeEncodeError:
            return codecs.BOM_UTF8 + data

    def _stream(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(self._data), self._encoding, newline="")
