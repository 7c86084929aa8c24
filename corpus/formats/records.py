"""What every reader yields and every writer takes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from corpus.content import Content, SharedParts
from corpus.formats import limits
from corpus.formats.checks import check_content, check_storable
from corpus.formats.errors import FormatError

# Some authors write these where nothing goes in the gap.
X_MARKS = ("X", "x")

Address = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Record:
    """`source` is the sheet within the file, if it has sheets; `place` names the row for a person."""

    content: Content
    id: str = ""
    section: str = ""
    level: str = ""
    source: str = ""
    place: str = ""
    # Where it stands in the file, for an export to find it again. The format's updater.py says what the parts are.
    address: Address = field(default=(), compare=False)

    def check(self) -> None:
        limits.within(len(self.id), limits.MAX_ID_LENGTH, "characters in the id")
        limits.within(len(self.section), limits.MAX_SECTION_LENGTH, "characters in the section's title")
        limits.within(len(self.source), limits.MAX_SECTION_LENGTH, "characters in the sheet's name")
        limits.within(len(self.level), limits.MAX_LEVEL_LENGTH, "characters in the level")
        check_content(self.content)
        check_storable(self)


@dataclass(frozen=True, slots=True)
class Problem:
    place: str
    cause: str
    # What could be made out of the row, by which a later import tells a damaged exercise from a missing one.
    cells: tuple[str, ...] = field(default=(), compare=False)
    # Otherwise a whole file or sheet was not understood, and leaving out bad rows is no way past it.
    is_row: bool = True

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """`language` is for rows that name none; `columns` gives headers a role from ROLES."""

    language: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    x_is_empty: bool = False
    # The number of a table's header row; 0 if it has none. It is searched for unless it is given.
    header_row: int | None = None
    encoding: str = ""


class Unscored(Exception):
    """Something sound that is no exercise of a type that we read. The argument names it."""


@dataclass(slots=True)
class Reading:
    """All that was understood of one file. `languages` counts the records in each."""

    format: str = ""
    records: list[Record] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    skipped: dict[str, int] = field(default_factory=dict)
    columns: dict[str, str] = field(default_factory=dict)
    # For some of these columns, the role that also says how they were read, such as `answers_from_1`.
    variants: dict[str, str] = field(default_factory=dict)
    examples: dict[str, str] = field(default_factory=dict)
    languages: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    # As in ReadOptions: what was found or given. A file that is no table, or no text, has none.
    header_row: int | None = None
    encoding: str = ""
    # The format's folder, such as `table`.
    family: str = ""
    # Of a table: its separator if it is text, and by sheet the header of each column.
    delimiter: str = ""
    headers: dict[str, list[str]] = field(default_factory=dict)
    _places: dict[str, dict[str, str]] = field(default_factory=dict, repr=False, compare=False)
    _shared: SharedParts = field(default_factory=SharedParts, repr=False, compare=False)
    _rows: int = field(default=0, repr=False, compare=False)

    @property
    def x_answers(self) -> int:
        return sum(gap.answer in X_MARKS for record in self.records for gap in record.content.gaps)

    @property
    def refusals(self) -> list[Problem]:
        return [problem for problem in self.problems if not problem.is_row]

    def add(self, place: str, build: Callable[..., Record], *arguments: Any, address: Address = ()) -> None:
        """Keep `build(place, *arguments)`, or the reason why there is no such record."""
        self._rows += 1
        limits.within(self._rows, limits.MAX_ROWS, "rows")
        try:
            record = build(place, *arguments)
            record.check()
            object.__setattr__(record, "address", address)  # Nobody has seen it yet, and a copy costs time.
            self._shared.apply(record.content)
            if record.id:
                self._claim_id(record)
        except FormatError as error:
            self.problems.append(Problem(place, str(error), tuple(_texts(arguments))))
        except Unscored as kind:
            self.skip(str(kind))
        else:
            self.records.append(record)

    def finish(self) -> None:
        """Lets go of what only `add` needs."""
        self._places, self._shared = {}, SharedParts()

    def skip(self, kind: str) -> None:
        self.skipped[kind] = self.skipped.get(kind, 0) + 1

    def share_ids(self) -> None:
        """For ids that need only be unique within a source. Where they are in the whole file, a record may move."""
        ids = [record.id for record in self.records if record.id]
        if len(set(ids)) == len(ids):
            self.records = [replace(record, source="") for record in self.records]

    def refuse(self, place: str, cause: str) -> None:
        """For what naming a column can mend. What nothing can mend raises FormatError."""
        self.problems.append(Problem(place, cause, is_row=False))

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def _claim_id(self, record: Record) -> None:
        places = self._places.setdefault(record.source, {})
        if record.id in places:
            raise FormatError(f"The id “{record.id}” is used twice: in {places[record.id]} and in {record.place}.")
        places[record.id] = record.place


def _texts(value: Any, depth: int = 6) -> Iterator[str]:
    """The strings in what a reader was given for one row: cells, JSON values or an XML element."""
    if isinstance(value, str):
        yield value
    elif hasattr(value, "itertext"):
        yield from value.itertext()
    elif depth and isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item, depth - 1)
