"""A section exercise by exercise: what follows each one, and what is nearest to it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import QuerySet

from review.analysis.board import Board, Item, Rows
from similarity.models import Pair


@dataclass(frozen=True)
class Line:
    item: Item
    # An empty place is None.
    others: list[tuple[Item, float] | None]

    def as_json(self) -> dict[str, Any]:
        others = [other and other[0].as_json() | {"score": round(other[1], 2)} for other in self.others]
        return self.item.as_json(72) | {"others": others}


def strip(board: Board, rows: Rows) -> list[Line]:
    """Each exercise with its score against the next five."""
    scores = board.loaded.scores.strip
    following = rows[:, None] + np.arange(1, scores.shape[1] + 1)
    return _lines(board, rows, np.where(following < board.size, following, -1), scores[rows])


def by_nearest(board: Board) -> Rows:
    """The rows, those with the closest twin first."""
    return board.active(np.argsort(-board.loaded.scores.neighbour_scores[:, 0], kind="stable"))


def nearest(board: Board, rows: Rows) -> list[Line]:
    scores = board.loaded.scores
    others = scores.neighbours[rows]
    first_active = np.argmax((others >= 0) & board.is_active[others], axis=1)[:, None]
    chosen = [np.take_along_axis(each, first_active, axis=1) for each in (others, scores.neighbour_scores[rows])]
    return _lines(board, rows, *chosen)


def closest_pairs(board: Board) -> QuerySet[Pair]:
    pairs = Pair.objects.filter(result=board.loaded.result).exclude(state=Pair.State.GONE)
    return pairs.order_by("-score", "a_id", "b_id")


def _lines(board: Board, rows: Rows, others: Rows, scores: Any) -> list[Line]:
    present = (others >= 0) & board.is_active[others]
    items = board.items({*rows, *others[present]})
    return [
        Line(items[row], [(items[o], float(s)) if p else None for o, s, p in zip(*line, strict=True)])
        for row, *line in zip(rows, others, scores, present, strict=True)
    ]
