"""Propose an order that keeps similar exercises apart.

What comes first: locked rows stay in place; stages follow each other; the closeness never rises, except by what sorting
into stages costs; `apart` pairs stand more than five places apart.
Then the search lowers the closeness, with a surcharge for each pair above the threshold within five places. The gentle
mode only breaks up such pairs. A long section is worked through in stretches, and exercises stay within theirs.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from similarity.engine.order.nudging import nudge
from similarity.engine.order.swapping import swap_search
from similarity.engine.order.window import (
    REACH,
    WINDOW,
    Costs,
    close_pairs,
    closeness,
    count_moves,
    pair_weights,
    strip_of,
)

__all__ = ["WINDOW", "Proposal", "closeness", "propose", "propose_in_stretches", "stage_order", "strip_in_stretches"]

ScoresOf = Callable[[np.ndarray], np.ndarray]

STRETCH = 2000
_STRIP_STRETCH = 250
_SCORE_UNIT = 2**16
_WEIGHT_UNIT = 2**16
_CLOSE_PENALTY = round(0.05 * _SCORE_UNIT) * _WEIGHT_UNIT
_APART_PENALTY = 512 * _CLOSE_PENALTY
# Up to this size most pairs are within the window in any order, so the closeness alone decides.
_TOO_SHORT_TO_PART = 2 * REACH


@dataclass(frozen=True, slots=True)
class Proposal:
    """`order` lists the present rows in their new order. `moves` is how many must be moved by hand to get there."""

    order: tuple[int, ...]
    before: float
    after: float
    close_before: int
    close_after: int
    moves: int


def propose(
    scores: np.ndarray,
    locked: Iterable[int] = (),
    apart: Iterable[tuple[int, int]] = (),
    gentle: bool = False,
    threshold: float = 0.5,
    stages: Sequence[str] = (),
) -> Proposal:
    """`scores` is the section's square matrix, in its present order."""
    return propose_in_stretches(
        len(scores), lambda rows: scores[np.ix_(rows, rows)], locked, apart, gentle, threshold, stages
    )


def propose_in_stretches(
    size: int,
    scores_of: ScoresOf,
    locked: Iterable[int] = (),
    apart: Iterable[tuple[int, int]] = (),
    gentle: bool = False,
    threshold: float = 0.5,
    stages: Sequence[str] = (),
    progress: Callable[[int], None] = lambda placed: None,
) -> Proposal:
    """`scores_of(rows)` gives the square matrix of those rows, in that order: never more than STRETCH + 10 of them.

    `stages` names each row's stage. They follow each other in `stage_order`, and a row without one goes with the row
    before it.
    """
    unlocked = np.setdiff1d(np.arange(size), _rows(list(locked), size))
    pairs = _rows(list(apart), size).reshape(-1, 2)
    present = np.arange(size)
    staged, edges = _in_stages(stages, unlocked, size)
    order = staged.copy()
    for start, stop in pairwise(edges):
        progress(start)
        # The rows on either side take part as locked ones, so that the seams count too.
        first = max(start - REACH, 0)
        rows = order[first : stop + REACH]
        free = unlocked[(unlocked >= start) & (unlocked < stop)] - first
        if len(free) > 1:
            surcharge = gentle or size > _TOO_SHORT_TO_PART
            costs = _costs(scores_of(rows), size, _within(pairs, rows, size), threshold if surcharge else np.inf)
            rows[:] = rows[_rearrange(costs, free, gentle)]
    before, after = strip_in_stretches(scores_of, present), strip_in_stretches(scores_of, order)
    unsearched = before if np.array_equal(staged, present) else strip_in_stretches(scores_of, staged)
    if closeness(after) > closeness(unsearched) + 1e-12:  # The search works on rounded scores.
        order, after = staged, unsearched
    return Proposal(
        order=tuple(order.tolist()),
        before=closeness(before),
        after=min(closeness(after), closeness(unsearched)),
        close_before=close_pairs(before, threshold),
        close_after=close_pairs(after, threshold),
        moves=count_moves(order.tolist()),
    )


def stage_order(stages: Sequence[str]) -> list[str]:
    """By where their rows stand on average, so that one stray row at the top does not turn a section round."""
    places = defaultdict(list)
    for place, stage in enumerate(stages):
        places[stage].append(place)
    return sorted(filter(None, places), key=lambda stage: sum(places[stage]) / len(places[stage]))


def strip_in_stretches(scores_of: ScoresOf, order: np.ndarray) -> np.ndarray:
    """The strip of any order of a section, without its whole matrix."""
    strip = np.empty((len(order), REACH))
    for start in range(0, len(order), _STRIP_STRETCH):
        rows = order[start : start + _STRIP_STRETCH + REACH]
        strip[start : start + len(rows)] = strip_of(scores_of(rows), np.arange(len(rows)))
    return strip


def _in_stages(stages: Sequence[str], unlocked: np.ndarray, size: int) -> tuple[np.ndarray, list[int]]:
    """The present order with its unlocked rows sorted into stages, and the places at which its stretches start."""
    order, starts = np.arange(size), [0]
    if any(stages):
        numbers = {stage: number for number, stage in enumerate(stage_order(stages))}
        own = np.array(list(accumulate(stages, lambda last, stage: numbers.get(stage, last), initial=0))[1:])
        order[unlocked] = unlocked[own[unlocked].argsort(kind="stable")]
        starts += unlocked[1:][np.diff(own[order[unlocked]]) > 0].tolist()
    edges = [
        int(place)
        for start, stop in pairwise([*starts, size])
        for place in np.linspace(start, stop, -(-(stop - start) // STRETCH), endpoint=False)
    ]
    return order, [*edges, size]


def _rearrange(costs: Costs, free: np.ndarray, gentle: bool) -> np.ndarray:
    if not gentle:
        order = swap_search(costs, free)
        if costs.of(order)[0] <= costs.of(np.arange(len(order)))[0]:
            return order
    return nudge(costs, free)


def _costs(scores: np.ndarray, size: int, apart: np.ndarray, threshold: float) -> Costs:
    # One triangle stands for both: the searches rely on a symmetry that floating point does not promise.
    upper = np.triu(scores, 1)
    scores = upper + upper.T
    penalties = (scores > threshold) * float(_CLOSE_PENALTY)
    penalties[apart[:, 0], apart[:, 1]] = penalties[apart[:, 1], apart[:, 0]] = _APART_PENALTY
    np.fill_diagonal(penalties, 0)
    return Costs(np.rint(scores.astype(float) * _SCORE_UNIT), np.rint(pair_weights(size) * _WEIGHT_UNIT), penalties)


def _rows(values: list[int] | list[tuple[int, int]], size: int) -> np.ndarray:
    rows = np.array(values, np.intp)
    if (outside := rows[(rows < 0) | (rows >= size)]).size:
        raise ValueError(f"There is no row {outside[0]} in a section of {size} exercises.")
    return rows


def _within(pairs: np.ndarray, rows: np.ndarray, size: int) -> np.ndarray:
    """The pairs that have both ends among `rows`, as places there."""
    places = np.full(size, -1)
    places[rows] = np.arange(len(rows))
    return places[pairs][(places[pairs] >= 0).all(axis=1)]
