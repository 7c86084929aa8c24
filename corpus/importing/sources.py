"""Whether a sheet is one that was imported before. Names and ids both repeat, so the rows have to bear it out."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from rapidfuzz import fuzz

from corpus.content import Content, normalise
from corpus.formats.records import Record
from corpus.importing.sheets import SHEET_MARK, Sheet
from corpus.importing.stock import Stock, Stored

# What browsers, file managers and `fresh_name` add to a name that is taken, and the extension.
_DECORATION = re.compile(r"(?: ?\(\d+\)|[ _-]+(?:copy|kopie)(?: \d+)?| #\d+|\.[a-z][a-z0-9]{1,5})$")
_FIRST_OF_A_COUNT = re.compile(r"(?<!\d)0*[01]$")
_ALIKE = 80


@dataclass(eq=False)
class Source:
    """The exercises that one sheet brought or, with `is_export`, all of them under the ids that an export gives."""

    name: str
    by_id: dict[str, Stored] = field(default_factory=dict)
    exercises: list[Stored] = field(default_factory=list)
    is_export: bool = False


@dataclass(frozen=True)
class Evidence:
    """Counts of a sheet's rows, held against one source."""

    same_name: bool
    rows: int
    # Rows whose id the source knows, and among them those that have the same text, a like text, or the same section.
    shared_ids: int
    identical: int
    alike: int
    same_section: int
    # Whether the shared ids start a count, as any file's may, and whether they are bare numbers.
    counted: bool
    numeric: bool

    @property
    def ids_agree(self) -> bool:
        if not self.shared_ids:
            return False
        most_alike, sections_agree = self.alike * 2 > self.shared_ids, self.same_section * 2 > self.shared_ids
        many_identical = self.identical * 5 >= self.shared_ids
        if not self.counted:
            return most_alike or many_identical or self.same_name or (sections_agree and not self.numeric)
        if not self.same_name:
            return most_alike and many_identical
        too_few_to_tell = self.shared_ids <= 2 and not self.numeric
        return (
            self.alike * 2 >= self.shared_ids
            or (many_identical and self.identical > 1)
            or (too_few_to_tell and sections_agree)
        )


def weigh(rows: Sequence[Record], sheet: Sheet, source: Source, stock: Stock) -> Evidence:
    pairs = [(row, source.by_id[row.id]) for row in rows if row.id in source.by_id]
    differing = [(row.content, stored) for row, stored in pairs if not says_the_same(row.content, stored)]
    identical = len(pairs) - len(differing)
    return Evidence(
        same_name=same_name(sheet.name, source.name),
        rows=len(rows),
        shared_ids=len(pairs),
        identical=identical,
        alike=identical + sum(_is_alike(content, stored) for content, stored in differing),
        same_section=sum(row.section in stock.titles(stored) for row, stored in pairs),
        counted=any(_FIRST_OF_A_COUNT.search(row.id) for row, _ in pairs),
        numeric=all(row.id.isdigit() for row, _ in pairs),
    )


def sources_of(stock: Stock) -> dict[str, Source]:
    grouped = defaultdict(list)
    for exercise in stock.exercises:
        grouped[exercise.source].append(exercise)
    return {
        name: Source(name, {each.source_id: each for each in exercises if each.source_id}, exercises)
        for name, exercises in grouped.items()
    }


def wording(content: Content) -> str:
    """What stays the same when an exercise passes through another format."""
    return normalise(content.inline)


def says_the_same(content: Content, stored: Stored) -> bool:
    return content == stored.base or wording(content) in (wording(stored.base), wording(stored.content))


def _is_alike(content: Content, stored: Stored) -> bool:
    return any(fuzz.ratio(content.inline, known.inline, score_cutoff=_ALIKE) for known in (stored.base, stored.content))


def same_name(one: str, other: str) -> bool:
    """Whether these may be two savings of one file, such as `bank.csv` and `Bank (2).xlsx`, or of one of its sheets."""
    (file, _, sheet), (other_file, _, other_sheet) = one.partition(SHEET_MARK), other.partition(SHEET_MARK)
    same_sheet = not sheet or not other_sheet or _bare(sheet) == _bare(other_sheet)
    return bool(one and other) and _bare(file) == _bare(other_file) and same_sheet


def is_the_source(sheet: Sheet, name: str) -> bool:
    """Whether the sheet comes from where these exercises are kept, and is not a copy that left from here."""
    return not sheet.is_relayed and same_name(sheet.name, name)


@lru_cache(maxsize=4096)
def _bare(name: str) -> str:
    name = name.casefold()
    while shorter := _DECORATION.search(name):
        name = name[: shorter.start()]
    return name


def fresh_name(name: str, taken: set[str]) -> str:
    fresh, number = name, 1
    while fresh in taken:
        number += 1
        fresh = f"{name} #{number}"
    return fresh
