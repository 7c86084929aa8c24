"""Break up close repeats with few moves, and leave the rest of an order as its author wrote it.

A move takes one exercise out and puts it in elsewhere. Mending makes the move that ends the most repeats, and of those
the shortest, until none helps. That can get stuck where repeats are dense, so it is also tried after a pass, forwards
or backwards, that holds each repeat back until it is clear. The order with the fewest repeats wins, then that with the
fewest moves. None may have a higher closeness than the present one.
"""

import heapq
from dataclasses import dataclass

import numpy as np

from similarity.engine.order.window import REACH, Costs, count_moves, strip_of

_FURTHEST = 40
_PASSES = 3


@dataclass(frozen=True, slots=True)
class _Move:
    rank: tuple[float, int, float]  # the change in penalties, the distance, the change in weighted scores
    places: np.ndarray
    rows: np.ndarray


def nudge(costs: Costs, free: np.ndarray) -> np.ndarray:
    """An order with lower penalties, where there is one to be found, in which only the `free` places have changed."""
    present = np.arange(len(costs.scores))
    ceiling, penalties = costs.of(present)
    if not penalties:
        return present
    forwards, backwards = _held_back(costs, present, free), _held_back(costs, present[::-1], present[-1] - free[::-1])
    mended = [
        _mended(costs, order, free, slack)
        for order in (present, forwards, backwards[::-1])
        if (slack := float(ceiling - costs.of(order)[0])) >= 0
    ]
    return min(mended, key=lambda order: (costs.of(order)[1], count_moves(order.tolist())))


def _held_back(costs: Costs, order: np.ndarray, free: np.ndarray) -> np.ndarray:
    """Give each free place in turn the first waiting row that repeats nothing around it, or else the least."""
    order, waiting = order.copy(), order[free].tolist()
    settled = np.ones(len(order), bool)
    settled[free] = False
    for place in free.tolist():
        around = slice(max(place - REACH, 0), place + REACH + 1)
        penalties = costs.penalties[order[around][settled[around], None], waiting[:_FURTHEST]].sum(axis=0)
        order[place], settled[place] = waiting.pop(penalties.argmin()), True
    return order


def _mended(costs: Costs, order: np.ndarray, free: np.ndarray, slack: float) -> np.ndarray:
    """`slack` is how far the weighted scores may rise."""
    order = order.copy()
    for _ in range(_PASSES):
        start = order.copy()
        # Ranks go stale as rows move, so a row is weighed again when it comes up, and waits if it has fallen behind.
        queue = [((-np.inf, 0, 0.0), row) for row in sorted(_suspects(costs, order, free))]
        while queue:
            row = heapq.heappop(queue)[1]
            move = _best_move(costs, order, free, row, slack)
            if move is None:
                continue
            if queue and move.rank > queue[0][0]:
                heapq.heappush(queue, (move.rank, row))
                continue
            order[move.places] = move.rows
            slack -= move.rank[2]
        if np.array_equal(start, order):
            break
    return order


def _suspects(costs: Costs, order: np.ndarray, free: np.ndarray) -> list[int]:
    """The free rows that are part of a repeat."""
    starts, gaps = np.nonzero(strip_of(costs.penalties, order) > 0)
    return order[np.intersect1d(np.union1d(starts, starts + gaps + 1), free)].tolist()


def _best_move(costs: Costs, order: np.ndarray, free: np.ndarray, row: int, slack: float) -> _Move | None:
    index = int((order[free] == row).argmax())
    places = free[max(index - _FURTHEST, 0) : index + _FURTHEST + 1]
    origin = min(index, _FURTHEST)
    # Row t of `candidates` has the exercise at places[t], and those in between shifted along by one.
    targets, slots = np.ogrid[: len(places), : len(places)]
    others = slots - (slots > targets)
    candidates = order[places][np.where(slots == targets, origin, others + (others >= origin))]
    # Locked runs longer than the window are cut short: the pairs across the cut are the same in every candidate.
    affected = np.unique((places[:, None] + np.arange(-REACH, REACH + 1)).clip(0, len(order) - 1))
    stretches = np.tile(order[affected], (len(places), 1))
    stretches[:, affected.searchsorted(places)] = candidates
    weighted, penalties = (cost - cost[origin] for cost in costs.of(stretches))
    useful = np.flatnonzero((penalties < 0) & (weighted <= slack))
    if not len(useful):
        return None
    distances = np.abs(places - places[origin])
    best = useful[np.lexsort((weighted[useful], distances[useful], penalties[useful]))[0]]
    return _Move((float(penalties[best]), int(distances[best]), float(weighted[best])), places, candidates[best])
