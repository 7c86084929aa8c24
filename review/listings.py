"""A section exercise by exercise: what follows each one, and what is nearest to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import QuerySet

from review.board import Board, Item, Rows
from review.decisions.pair_states import PRESENT
from similarity.engine.order.window import REACH
from similarity.models import Pair


@dataclass(frozen=True)
class Line:
    item: Item
    # An empty place is None.
    others: list[tuple[Item, float] | None]
    # Its place in the order on show, from 1.
    number: int
    # Its place before, where the order is a proposed one.
    was: int | None = None

    @property
    def cells(self) -> list[tuple[int, float] | None]:
        return [other and (other[0].id, other[1]) for other in self.others]


def strip(board: Board, places: Sequence[int], order: Sequence[int] | None = None) -> list[Line]:
    """The exercise at each place, with its score against the next five. `order` has ids that the board holds."""
    rows = np.arange(board.size) if order is None else np.array([board.loaded.row_of[pk] for pk in order], int)
    ahead = np.array(places, int)[:, None] + np.arange(1 + REACH)
    windows = np.append(rows, [-1] * REACH)[ahead]
    used, columns = np.unique(windows.clip(0), return_inverse=True)
    columns = columns.reshape(windows.shape)
    scores = board.loaded.cells(used, used)[columns[:, :1], columns[:, 1:]]
    return _lines(board, windows[:, 0], windows[:, 1:], scores, ahead[:, 0])


def by_nearest(board: Board) -> Rows:
    """The rows, those with the closest twin first."""
    return board.active(np.argsort(-board.loaded.scores.neighbour_scores[:, 0], kind="stable"))


def nearest(board: Board, rows: Rows) -> list[Line]:
    scores = board.loaded.scores
    others = scores.neighbours[rows]
    first_active = np.argmax((others >= 0) & board.is_active[others], axis=1)[:, None]
    chosen = [np.take_along_axis(each, first_active, axis=1) for each in (others, scores.neighbour_scores[rows])]
    return _lines(board, rows, chosen[0], chosen[1], rows)


def closest_pairs(board: Board) -> QuerySet[Pair]:
    pairs = Pair.objects.filter(result=board.loaded.result).filter(PRESENT)
    return pairs.order_by("-score", "a_id", "b_id")


def _lines(board: Board, rows: Rows, others: Rows, scores: Any, places: Rows) -> list[Line]:
    present = (others >= 0) & board.is_active[others]
    items = board.items({*rows, *others[present]})
    return [
        Line(items[row], [(items[o], float(s)) if p else None for o, s, p in zip(*line, strict=True)], place + 1)
        for row, place, *line in zip(rows, places.tolist(), others, scores, present, strict=True)
    ]
