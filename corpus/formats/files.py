"""A file that is to be read, as bytes, as text or as an archive."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath
from typing import TextIO

from corpus.formats import limits
from corpus.formats.archives import Archive
from corpus.formats.decoding import decode, encoding_of
from corpus.formats.errors import FormatError, NoExercises

_ZIPPED = (".xlsx", ".xlsm", ".ods", ".h5p", ".apkg", ".colpkg", ".docx", ".imscc")
_NOT_READ = {
    b"%PDF": "A PDF cannot be imported. Copy its exercises into a table, or paste them as text.",
    b"\xd0\xcf\x11\xe0": "This is an old Office file, or one with a password. Save it as XLSX or DOCX, without one.",
    b"{\\rtf": "This is an RTF document. Save it as DOCX.",
    b"SQLite format 3": "This is a database. Export its exercises as CSV or JSON.",
    b"\x1f\x8b": "The file is compressed. Unpack it first.",
    b"\x89PNG": "This is a picture, not a file of exercises.",
    b"\xff\xd8\xff": "This is a picture, not a file of exercises.",
}
_ROOT = re.compile(
    r"(?:\s*(?:<\?[^>]*>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\])?>))*+\s*<(?:\w+:)?([\w-]+)", re.DOTALL | re.IGNORECASE
)
_FENCE = re.compile(r"\s*```\w*\n")


@dataclass
class File:
    """Unless `encoding` is given, it is found when the text is first asked for, and `notes` then tell of a guess."""

    name: str
    data: bytes
    encoding: str = ""
    notes: list[str] = field(default_factory=list)

    @cached_property
    def extension(self) -> str:
        return PurePath(self.name).suffix.lower()

    @cached_property
    def is_zipped(self) -> bool:
        return self.data.startswith(b"PK\x03\x04") or self.extension in _ZIPPED

    @cached_property
    def archive(self) -> Archive:
        return Archive(self.data)

    @cached_property
    def members(self) -> list[str]:
        """The names in an archive. A text file has none."""
        return self.archive.names if self.is_zipped else []

    @cached_property
    def text(self) -> str:
        text = _unfenced(decode(self.data, self._found_encoding()))
        limits.within(text.count("\n"), limits.MAX_LINES, "lines")
        return text

    def take_text(self) -> str:
        """For a reader that is done with the text before its records are made, so that both are never held."""
        text = self.text
        del self.text
        return text

    @cached_property
    def start(self) -> str:
        """Enough of the text to tell its format by. An archive has none."""
        if self.is_zipped:
            return ""
        with self.stream() as stream:
            return _unfenced(stream.read(100_000).lstrip("\ufeff")).lstrip()

    @contextmanager
    def stream(self) -> Iterator[TextIO]:
        """The text, for a reader that need not hold all of it."""
        try:
            yield io.TextIOWrapper(io.BytesIO(self.data), self._found_encoding())
        except (UnicodeError, LookupError):
            decode(self.data, self.encoding)  # It names the place and the cause.
            raise

    def _found_encoding(self) -> str:
        if not self.encoding:
            self.encoding = encoding_of(self.data)
            if not (self.encoding.lower().startswith("utf") or self.data.isascii()):
                self.notes.append(f"The file was read as {self.encoding}. If letters look wrong, name its encoding.")
        return self.encoding

    @cached_property
    def root_tag(self) -> str:
        """Of XML, without its prefix."""
        found = _ROOT.match(self.start)
        return found[1] if found else ""


@contextmanager
def opened(name: str, data: bytes, encoding: str = "") -> Iterator[File]:
    """Refuses what no reader could use, and puts the file's name in front of every refusal."""
    try:
        limits.within_size(len(data), limits.MAX_FILE_BYTES, "The file")
        if not data or data.isspace():
            raise NoExercises("The file is empty.")
        for signature, cause in _NOT_READ.items():
            if data.startswith(signature):
                raise FormatError(cause)
        yield File(name, data, encoding)
    except FormatError as error:
        raise type(error)(f"{name}: {error}") from error


def _unfenced(text: str) -> str:
    """Text copied from a chat or a wiki comes in a Markdown fence. Its lines keep their numbers."""
    opening = _FENCE.match(text)
    return "\n" * opening[0].count("\n") + text[opening.end() :].rstrip().removesuffix("```") if opening else text
