"""A text file as it was saved, and back again in the same encoding and with the same line ends."""

import codecs
import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import IO

from corpus.formats.decoding import encoding_of
from corpus.formats.reading import read
from corpus.formats.records import Reading, ReadOptions


@dataclass
class Original:
    """A file as it was imported. It is read again only where that is needed, and its bytes are not held on to."""

    name: str
    open: Callable[[], IO[bytes]]
    options: ReadOptions

    @property
    def data(self) -> bytes:
        return self.open().read()

    @cached_property
    def reading(self) -> Reading:
        return read(self.name, self.data, replace(self.options, encoding=self.encoding))

    @cached_property
    def encoding(self) -> str:
        return self.options.encoding or ("" if self.is_zipped else encoding_of(self.data))

    @cached_property
    def is_zipped(self) -> bool:
        return self.open().read(4) == b"PK\x03\x04"


class SavedText:
    def __init__(self, original: Original) -> None:
        self._open, self._encoding = original.open, codecs.lookup(original.encoding).name.removesuffix("-sig")
        if self._encoding in ("utf-16", "utf-32"):
            self._encoding += "-le" if original.open().read(2) == codecs.BOM_LE else "-be"
        first = self._stream().readline()
        self._mark = "\ufeff" * first.startswith("\ufeff")
        self.newline = first[len(first.rstrip("\r\n")) :] or "\n"
        self._is_open = False

    @cached_property
    def text(self) -> str:
        return "".join(self.lines())

    def lines(self) -> Iterator[str]:
        """Each ends in a line end, which the last one loses again if the file had none there."""
        stream = self._stream()
        for line in chain([stream.readline().lstrip("\ufeff")], stream):
            self._is_open = not line.endswith(("\n", "\r"))
            yield line + self.newline * self._is_open

    def encoded(self, parts: Iterable[str], errors: str = "strict") -> bytes:
        """In UTF-8 where an edit has brought a letter that the file's own encoding lacks."""
        out = io.BytesIO()
        out.writelines(part.encode() for part in chain([self._mark], parts))
        end = out.seek(max(0, out.tell() - len(self.newline)))
        if self._is_open and out.read() == self.newline.encode():
            out.truncate(end)
        data = out.getvalue()
        try:
            return data if self._encoding in ("ascii", "utf-8") else data.decode().encode(self._encoding, errors)
        except UnicodeEncodeError:
            return codecs.BOM_UTF8 + data

    def _stream(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self._open(), self._encoding, newline="")
