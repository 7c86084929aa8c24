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
_SMALL_NUMBER = re.compile(r"(?<!\d)\d{1,6}$")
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
    # Rows whose id the source knows, and among them those with the same text, a like text, or a section named.
    shared_ids: int
    identical: int
    alike: int
    same_section: int
    other_section: int
    # Whether the shared ids are a count, such as any file may have, and whether they are bare numbers.
    counted: bool
    numeric: bool

    @property
    def ids_agree(self) -> bool:
        """In doubt the answer is no: an exercise too many is soon found here, and one overwritten is not."""
        shared = self.shared_ids
        if not shared:
            return False
        half_alike, fifth_identical = self.alike * 2 >= shared, self.identical * 5 >= shared
        sections_agree, sections_differ = self.same_section * 2 > shared, self.other_section * 2 > shared
        if self.identical * 2 > shared or (half_alike and fifth_identical and not sections_differ):
            return True
        if not self.counted:
            return half_alike or fifth_identical or self.same_name or (sections_agree and not self.numeric)
        if shared <= 2 and not self.numeric and sections_agree:  # Too few rows to tell, so the other signs decide.
            return self.same_name or half_alike
        return self.same_name and ((half_alike and not sections_differ) or (fifth_identical and self.identical > 1))


def weigh(rows: Sequence[Record], sheet: Sheet, source: Source, stock: Stock) -> Evidence:
    pairs = [(row, source.by_id[row.id]) for row in rows if row.id in source.by_id]
    differing = [(row.content, stored) for row, stored in pairs if not says_the_same(row.content, stored)]
    identical = len(pairs) - len(differing)
    in_place = [stock.is_in(stored, row.section) for row, stored in pairs if row.section]
    return Evidence(
        same_name=same_name(sheet.name, source.name),
        rows=len(rows),
        shared_ids=len(pairs),
        identical=identical,
        alike=identical + sum(_is_alike(content, stored) for content, stored in differing),
        same_section=sum(in_place),
        other_section=len(in_place) - sum(in_place),
        counted=_is_a_count([row.id for row, _ in pairs]),
        numeric=all(row.id.isdigit() for row, _ in pairs),
    )


def _is_a_count(ids: Sequence[str]) -> bool:
    numbers = [found and int(found[0]) for found in map(_SMALL_NUMBER.search, ids)]
    return 0 in numbers or 1 in numbers or len(numbers) - numbers.count(None) > 2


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
    if content.text == stored.base.text and content.gaps == stored.base.gaps:
        return True
    return wording(content) in (wording(stored.base), wording(stored.content))


def _is_alike(content: Content, stored: Stored) -> bool:
    return any(fuzz.ratio(content.inline, known.inline, score_cutoff=_ALIKE) for known in (stored.base, stored.content))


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


def fresh_name(name: str, taken: set[str]) -> str:
    fresh, number = name, 1
    while fresh in taken:
        number += 1
        fresh = f"{name} #{number}"
    return fresh
