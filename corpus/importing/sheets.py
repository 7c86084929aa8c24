"""The files of one import, read, and cut into the sheets within which an id means one exercise."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import count

from corpus.formats.records import Reading, ReadOptions, Record

SHEET_MARK = " › "
_MAX_NAME = 140
_EXTENSIONS = re.compile(r"(\.gift)?\.[a-z][a-z0-9]*$", re.IGNORECASE)
# What browsers, file managers and `fresh_name` add to a name that is taken, what an export adds, and the extension.
_DECORATION = re.compile(r"(?: ?\((?:\d+|cleaned)\)|[ _-]+(?:copy|kopie)(?: \d+)?| #\d+|\.[a-z][a-z0-9]{1,5})$")
_NUMBERED = re.compile(r"(.*?)(\d{1,9})\W?")


@dataclass(frozen=True, eq=False)
class File:
    """`options` are those with which it was read. Drafts have no `packed_data`, and leave no file to give back."""

    name: str
    reading: Reading
    options: ReadOptions = field(default_factory=ReadOptions)
    # As a SourceFile will keep it.
    packed_data: bytes = b""
    is_zipped: bool = False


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
    numbers: "array[int]" = field(default_factory=lambda: array("q"))

    @cached_property
    def has_running_numbers(self) -> bool:
        """Most ids are plain numbers, or count straight through the sheet, such as q1, q2, q3."""
        ids = [row.id for row in self.rows if row.id]
        found = enumerate(map(_NUMBERED.fullmatch, ids))
        runs = Counter(hash((each[1], str(int(each[2]) - place))) if each[1] else None for place, each in found if each)
        return runs.pop(None, 0) * 2 > len(ids) or max(runs.values(), default=0) * 2 > max(len(ids), 2)

    @property
    def default_section(self) -> str:
        return _EXTENSIONS.sub("", self.file.name) or self.file.name


def file_name(path: str) -> str:
    """The name that is stored and shown: without folders or control characters, and of a bounded length."""
    name = "".join(filter(str.isprintable, re.split(r"[/\\]", path)[-1])).strip().replace(SHEET_MARK, " ")
    return name[-_MAX_NAME:] or "Untitled"


def file_of(source: str) -> str:
    return re.sub(r" #\d+$", "", source.partition(SHEET_MARK)[0])


def same_name(one: str, other: str) -> bool:
    """Whether these may be two savings of one file, such as `bank.csv` and `Bank (2).xlsx`, or of one of its sheets."""
    (file, _, sheet), (other_file, _, other_sheet) = one.partition(SHEET_MARK), other.partition(SHEET_MARK)
    same_sheet = not sheet or not other_sheet or _bare(sheet) == _bare(other_sheet)
    return bool(one and other) and _bare(file) == _bare(other_file) and same_sheet


@lru_cache(maxsize=4096)
def _bare(name: str) -> str:
    name = name.casefold()
    while shorter := _DECORATION.search(name):
        name = name[: shorter.start()]
    return name


def marked_as_cleaned(name: str) -> str:
    """It can then be told from the original among the downloads, and is still the `same_name`."""
    stem, _, extension = name.rpartition(".")
    return name if "(cleaned)" in stem else f"{stem} (cleaned).{extension}"


def fresh_name(name: str, taken: set[str]) -> str:
    fresh, number = name, 1
    while fresh in taken:
        number += 1
        fresh = f"{name} #{number}"
    return fresh


def sheets_of(files: Iterable[File]) -> Sequence[Sheet]:
    sheets: list[Sheet] = []
    numbers = count()
    for file in files:
        roles = set(file.reading.columns.values())
        is_guessed = not file.options.language and "language" not in roles
        found: dict[str, Sheet] = {}
        for row in file.reading.records:
            if row.source not in found:
                is_relayed = bool(row.source) and "source_sheet" in roles
                parts = [row.source] if is_relayed else [file.name, row.source[:_MAX_NAME]]
                found[row.source] = Sheet(SHEET_MARK.join(filter(None, parts)), file, is_relayed, is_guessed)
            found[row.source].rows.append(row)
            found[row.source].numbers.append(next(numbers))
        sheets += found.values()
    return sheets
