"""How close together an order puts similar exercises: the figure that reordering lowers."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

WINDOW = (0.50, 0.25, 0.125, 0.075, 0.05)
REACH = len(WINDOW)


def closeness(strip: np.ndarray) -> float:
    """The mean similarity at each distance, weighted by WINDOW. Cells past the end of the section are not read."""
    size = len(strip)
    return float(
        sum(weight * strip[: size - gap, gap - 1].mean(dtype=np.float64) for gap, weight in _distances(size).items())
    )


def close_pairs(strip: np.ndarray, threshold: float) -> int:
    """How many pairs within the window score above the threshold."""
    size = len(strip)
    return sum(int((strip[: size - gap, gap - 1] > threshold).sum()) for gap in _distances(size))


def strip_of(scores: np.ndarray, order: np.ndarray) -> np.ndarray:
    """For each place in the order, the similarity to the next one to five; NaN past the end."""
    strip = np.full((len(order), REACH), np.nan)
    for gap in _distances(len(order)):
        strip[:-gap, gap - 1] = scores[order[:-gap], order[gap:]]
    return strip


def count_moves(order: list[int]) -> int:
    """Everything moves but the longest run of rows that are still in their old order."""
    ends: list[int] = []
    for row in order:
        length = bisect_left(ends, row)
        ends[length : length + 1] = [row]
    return len(order) - len(ends)


def pair_weights(size: int) -> np.ndarray:
    """What one pair at each distance adds to the closeness of a section of this size, times `size`."""
    return np.array([weight * size / max(size - gap, 1) for gap, weight in enumerate(WINDOW, 1)])


@dataclass(frozen=True, slots=True)
class Costs:
    """What two rows cost within the window: `scores` times the weight of their distance, plus `penalties`.

    Both are symmetric with an empty diagonal. All three hold whole numbers, so that sums are exact and ties fall the
    same way on every machine.
    """

    scores: np.ndarray
    weights: np.ndarray
    penalties: np.ndarray

    def of(self, orders: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The weighted scores and the penalties of an order, or of each row of several."""
        weighted, penalties = np.zeros((2, *orders.shape[:-1]))
        starts = orders * len(self.scores)
        for gap, weight in enumerate(self.weights, 1):
            cells = starts[..., :-gap] + orders[..., gap:]
            weighted += weight * self.scores.take(cells).sum(axis=-1)
            penalties += self.penalties.take(cells).sum(axis=-1)
        return weighted, penalties


def _distances(size: int) -> dict[int, float]:
    return dict(zip(range(1, size), WINDOW, strict=False))
