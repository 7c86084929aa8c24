"""The heatmap: every pair of a small section; of a large one, an overview and windows into it."""

from typing import Any

import numpy as np

from review.board import Board, Rows
from similarity.engine.scores.sections import OVERVIEW_SIZE

WINDOW = 40


def chart(board: Board, clustered: bool, corner: tuple[int, int] | None, whole: bool = True) -> dict[str, Any]:
    """`corner` is the top left of a window, in places of the chosen order."""
    order = board.loaded.scores.leaf_order if clustered else np.arange(board.size)
    if corner is None and whole:
        return (
            _cells(board, order, (0, 0), board.size)
            if board.size <= OVERVIEW_SIZE
            else _overview(board, order, clustered)
        )
    # A window shows all of the overview's cell that led to it.
    span = max(WINDOW, -(-board.size // OVERVIEW_SIZE) + 1) if whole else WINDOW
    top, left = (min(max(place, 0), max(board.size - span, 0)) for place in corner or (0, 0))
    return _cells(board, order, (top, left), span)


def _cells(board: Board, order: Rows, corner: tuple[int, int], span: int) -> dict[str, Any]:
    top, left = corner
    rows, columns = board.active(order[top : top + span]), board.active(order[left : left + span])
    items = board.items({*rows, *columns})
    steps = {
        "Up": (top - span, left) if top else None,
        "Down": (top + span, left) if top + span < board.size else None,
        "Left": (top, left - span) if left else None,
        "Right": (top, left + span) if left + span < board.size else None,
    }
    return {
        "rows": [items[row].as_json() for row in rows],
        "columns": [items[row].as_json() for row in columns],
        "scores": board.loaded.cells(rows, columns).astype(float).round(2).tolist(),
        "judged": board.judged(),
        "steps": {name: step for name, step in steps.items() if step},
    }


def _overview(board: Board, order: Rows, clustered: bool) -> dict[str, Any]:
    assert board.loaded.scores.overview is not None
    pooled = board.loaded.scores.overview[int(clustered)]
    return {
        "edges": np.ceil(np.linspace(0, len(order), len(pooled) + 1)).astype(int).tolist(),
        "scores": pooled.astype(float).round(2).tolist(),
    }
