"""A section's last complete result, joined to its exercises' words and to what people did since."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus.content import Content
from corpus.models import Exercise, Revision, Section
from corpus.wording import excerpt
from review.models import Consensus, Label
from similarity import results

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Item:
    """One row of the result. Its text is the one that was scored."""

    row: int
    id: int
    content: Content

    @property
    def number(self) -> int:
        return self.row + 1

    def as_json(self) -> dict[str, Any]:
        label = excerpt(self.content, 52)
        return {"id": self.id, "number": self.number, "label": label, "text": self.content.inline}


@dataclass(frozen=True)
class Board:
    section: Section
    loaded: results.Loaded
    is_blind: bool = False

    @property
    def size(self) -> int:
        return len(self.loaded.exercise_ids)

    @property
    def is_current(self) -> bool:
        return self.loaded.result.version == self.section.version

    @cached_property
    def is_active(self) -> NDArray[np.bool_]:
        """For each row, whether its exercise is still in use: retiring does not wait for a run."""
        if self.is_current:
            return np.ones(self.size, bool)
        active = Exercise.objects.active().filter(section=self.section).values_list("pk", flat=True)
        return np.isin(self.loaded.exercise_ids, list(active))

    def active(self, rows: Rows) -> Rows:
        return rows[self.is_active[rows]]

    def items(self, rows: Any) -> dict[int, Item]:
        ids, revision_ids = self.loaded.exercise_ids, self.loaded.revision_ids
        rows = [int(row) for row in rows]
        revisions = Revision.objects.only("text", "language", "details").in_bulk({int(revision_ids[r]) for r in rows})
        return {row: Item(row, int(ids[row]), revisions[int(revision_ids[row])].content) for row in rows}

    def judged(self) -> dict[str, str]:
        """The label of each judged pair, by "a-b" with the lower id first."""
        consensus = Consensus.standing(self.section.corpus_id).filter(a__section=self.section, b__section=self.section)
        ruled = consensus.values_list("a_id", "b_id", "label")
        return {f"{a}-{b}": "Judged" if self.is_blind else Label(label).label for a, b, label in ruled}


def board_of(section: Section, is_blind: bool = False) -> Board | None:
    loaded = results.load(section)
    return Board(section, loaded, is_blind) if loaded else None
