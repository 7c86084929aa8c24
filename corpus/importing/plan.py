"""What an import would write, what it counts on staying as it is, and what a person is told about it."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, cast

from django.db import models

from corpus.content import Content
from corpus.fingerprints import fingerprint
from corpus.formats.records import Record
from corpus.importing.choices import ALL
from corpus.importing.matches import Match
from corpus.importing.snapshot import Snapshot, Stored
from corpus.models import Exercise, Section

Column = tuple[type[models.Model], str]


@dataclass(slots=True, eq=False)
class Line:
    """A row of the import, the exercise that it is or will be, and the section where that ends up."""

    row: Record
    match: Match
    exercise: Stored | None
    # Below zero for a section that the plan creates.
    section_id: int = 0
    # The exercise will say what the row does, though that is not the text that its source gave.
    agrees: bool = False

    @property
    def item(self) -> "Stored | Addition":
        return self.exercise or cast(Addition, self)

    @property
    def place(self) -> str:
        return f"{self.match.sheet.file.name}, {self.row.place}"

    @property
    def adopts(self) -> bool:
        """The exercise was added here, and its source has it now."""
        return bool(self.exercise and not self.exercise.is_at_source and self.match.replaces)


@dataclass(slots=True, eq=False)
class Addition(Line):
    """A line that has no exercise yet."""

    position: int = 0
    imported_position: int = 0
    # Once it is staged.
    pk: int = 0


@dataclass(frozen=True, slots=True)
class Difference:
    """Something that reads one way here and another in the file. `key` names it in a person's choices."""

    key: str
    about: str
    place: str
    here: Content | str
    in_file: Content | str


@dataclass
class Plan:
    snapshot: Snapshot
    take_file: frozenset[str]
    matches: list[Match] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)

    sections: dict[int, Section] = field(default_factory=dict)
    additions: list[Addition] = field(default_factory=list)
    revisions: dict[int, Content] = field(default_factory=dict)
    # The exercises whose new revision is what the file says, rather than a merge.
    rebased: set[int] = field(default_factory=set)
    writes: dict[Column, dict[int, Any]] = field(default_factory=lambda: defaultdict(dict))
    expected: dict[Column, dict[int, Any]] = field(default_factory=lambda: defaultdict(dict))

    changed: dict[int, Difference] = field(default_factory=dict)
    proposals: list[Difference] = field(default_factory=list)
    conflicts: list[Difference] = field(default_factory=list)
    section_changes: list[Difference] = field(default_factory=list)
    missing: list[Stored] = field(default_factory=list)
    # The locked exercises that stay as they are, each with what the file would have done to it.
    held: list[tuple[Stored, str]] = field(default_factory=list)
    retires: bool = False
    matched: int = 0
    still_retired: int = 0

    def expect(self, item: Stored | Section, name: str) -> None:
        """The plan is stale once this column no longer holds what was read."""
        self.expected[_column(item, name)][item.pk] = getattr(item, name)

    def set(self, item: Stored | Section, name: str, value: Any) -> None:
        if getattr(item, name) != value:
            self.expect(item, name)
            self.writes[_column(item, name)][item.pk] = value

    def file_wins(self, conflict: Difference) -> bool:
        """Both sides changed. Ours stays, unless the person chose the file's."""
        self.conflicts.append(conflict)
        return self.takes(conflict)

    def takes(self, conflict: Difference) -> bool:
        return ALL in self.take_file or conflict.key in self.take_file

    @property
    def findings(self) -> list[str]:
        """Two fingerprints: of the changes that a person saw, and of the exercises that they saw as missing."""
        keys = [each.key for each in (*self.changed.values(), *self.conflicts, *self.section_changes)]
        missing = [(each.pk, each.revision_id) for each in self.missing]
        return [fingerprint([len(self.additions), keys]), fingerprint(missing)]


def _column(item: Stored | Section, name: str) -> Column:
    return Section if isinstance(item, Section) else Exercise, name
