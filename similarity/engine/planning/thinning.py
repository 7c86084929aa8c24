"""The order in which the exercises of a section, or of one family, can best be spared.

Keeping N means retiring from the front of one order, so a smaller number never keeps more.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice, takewhile
from typing import NamedTuple

import numpy as np

from similarity.engine.scores.variety import overlaps

# What one more exercise on the same form adds to an exercise's crowding. A near copy adds 1.
_SAME_FORM = 0.1


class Ground(IntEnum):
    """Why an exercise can go. The order runs through them from first to last."""

    DUPLICATE = 0
    SPARE = 1  # A variant, or one too many in a crowded drill.
    ALIKE = 2  # It scores above the threshold with one that stays.
    SURPLUS = 3  # It repeats nothing, but others practise its forms and triggers.
    CONTRAST = 4  # Or kept beside its like for some other reason.
    LAST_OF_TRIGGER = 5
    LAST_OF_FORM = 6


class Covers(NamedTuple):
    """What one exercise practises."""

    forms: Collection[Hashable] = ()
    triggers: Collection[Hashable] = ()


@dataclass(frozen=True, slots=True)
class Step:
    row: int
    ground: Ground


def removal_order(
    scores: np.ndarray,
    covers: Sequence[Covers],
    duplicates: Mapping[int, int],
    spare: Collection[int] = (),
    fixed: Collection[int] = (),
    contrasts: Collection[int] = (),
    threshold: float = 0.5,
) -> Iterator[Step]:
    """`duplicates` gives each duplicate's keeper. The order leaves out the `fixed` rows, and at least one row in all.

    Within a ground the most crowded exercise goes first, and of equals the later one. The order ends before the last
    exercise of a form or trigger if a fixed row would stay that only repeats what others cover.
    """
    size = len(scores)
    left, free = np.ones(size, bool), ~_mask(size, fixed)
    forms, triggers = _Holders([each.forms for each in covers]), _Holders([each.triggers for each in covers])
    overlap, alike = overlaps(scores), scores >= threshold
    np.fill_diagonal(alike, False)
    crowding, company = overlap.sum(axis=1, dtype=float), alike.sum(axis=1)
    is_duplicate, is_spare, is_contrast = _mask(size, duplicates), _mask(size, spare), _mask(size, contrasts)
    # Those that stand in for an exercise that went as alike. If they went as alike too, a chain would join strangers.
    stands_in = np.zeros(size, bool)
    while (left & free).any() and left.sum() > 1:
        grounds = np.select(
            [is_duplicate, forms.is_last, triggers.is_last, is_spare, is_contrast, (company > 0) & ~stands_in],
            [
                Ground.DUPLICATE,
                Ground.LAST_OF_FORM,
                Ground.LAST_OF_TRIGGER,
                Ground.SPARE,
                Ground.CONTRAST,
                Ground.ALIKE,
            ],
            Ground.SURPLUS,
        )
        ground = Ground(grounds[left & free].min())
        if ground >= Ground.LAST_OF_TRIGGER and (left & ~forms.is_last & ~triggers.is_last & forms.holds_any).any():
            return
        rows = np.flatnonzero(left & free & (grounds == ground))[::-1]
        row = int(rows[(crowding[rows] + _SAME_FORM * forms.company[rows]).round(4).argmax()])
        yield Step(row, ground)
        left[row] = False
        crowding -= overlap[row]
        company -= alike[row]
        forms.remove(row)
        triggers.remove(row)
        if ground == Ground.ALIKE and not (alike[row] & left & stands_in).any():
            stands_in[np.where(alike[row] & left, -crowding, -np.inf).argmax()] = True


def steps_to_keep(order: Iterable[Step], size: int, count: int, repeats_only: bool = True) -> list[Step]:
    """The front of the order that leaves `count` of `size`, or more where it runs out of repeats or ends."""
    if count < 1:
        raise ValueError(f"At least one exercise must be kept, not {count}.")
    steps = islice(order, max(size - count, 0))
    return list(takewhile(lambda step: step.ground <= Ground.ALIKE, steps) if repeats_only else steps)


class _Holders:
    """Which rows still hold each form, or each trigger."""

    def __init__(self, held: Sequence[Collection[Hashable]]) -> None:
        self._held = [set(keys) for keys in held]
        self._rows: dict[Hashable, set[int]] = defaultdict(set)
        for row, keys in enumerate(self._held):
            for key in keys:
                self._rows[key].add(row)
        self._all = {key: np.array(sorted(rows)) for key, rows in self._rows.items()}
        self.holds_any = np.array([bool(keys) for keys in self._held], bool)
        # How many others hold the rarest key of each row.
        self.company = np.array([min((len(self._rows[key]) - 1 for key in keys), default=0) for keys in self._held])

    @property
    def is_last(self) -> np.ndarray:
        return self.holds_any & (self.company == 0)

    def remove(self, row: int) -> None:
        for key in self._held[row]:
            self._rows[key].remove(row)
            rows = self._all[key]
            self.company[rows] = np.minimum(self.company[rows], max(len(self._rows[key]) - 1, 0))


def _mask(size: int, rows: Collection[int]) -> np.ndarray:
    mask = np.zeros(size, bool)
    mask[list(rows)] = True
    return mask
