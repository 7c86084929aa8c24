"""The files of one import, read, and cut into the sheets within which an id means one exercise."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from corpus.formats.records import Reading, Record

SHEET_MARK = " › "
_MAX_NAME = 140
_EXTENSIONS = re.compile(r"(\.gift)?\.[a-z][a-z0-9]*$", re.IGNORECASE)


@dataclass(frozen=True)
class File:
    name: str
    reading: Reading


@dataclass(eq=False)
class Sheet:
    name: str
    file: File
    # One of our exports named it, row by row, to keep colliding ids apart.
    is_relayed: bool
    # The file names no language, and nor did the person.
    language_is_guessed: bool
    rows: list[Record] = field(default_factory=list)
    # Each row's place among all rows of the import.
    numbers: list[int] = field(default_factory=list)

    @cached_property
    def ids(self) -> set[str]:
        return {row.id for row in self.rows if row.id}

    @property
    def default_section(self) -> str:
        return _EXTENSIONS.sub("", self.file.name) or self.file.name


def file_name(path: str) -> str:
    """The name that is stored and shown: without folders or control characters, and of a bounded length."""
    name = "".join(filter(str.isprintable, re.split(r"[/\\]", path)[-1])).strip().replace(SHEET_MARK, " ")
    return name[-_MAX_NAME:] or "Untitled"


def sheets_of(files: Iterable[File], language: str) -> Sequence[Sheet]:
    sheets: list[Sheet] = []
    numbers = count()
    for file in files:
        roles = set(file.reading.columns.values())
        found: dict[str, Sheet] = {}
        for row in file.reading.records:
            if row.source not in found:
                is_relayed = bool(row.source) and "source_sheet" in roles
                parts = [row.source] if is_relayed else [file.name, row.source[:_MAX_NAME]]
                name = SHEET_MARK.join(filter(None, parts))
                found[row.source] = Sheet(name, file, is_relayed, not language and "language" not in roles)
            found[row.source].rows.append(row)
            found[row.source].numbers.append(next(numbers))
        sheets += found.values()
    return sheets
