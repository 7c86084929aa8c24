"""Lower the cost of an order by swapping exercises.

A table holds what each exercise would cost at each place, so a swap's gain is a few look-ups, and making it changes a
few rows. A long order takes each place's best swap until none gains. A short one is searched by tabu search, which
always takes the best swap, uphill too, but sends no exercise back to a place that it has just left.
"""

import numpy as np

from similarity.engine.order.window import REACH, Costs

_TABU_ROWS = 100
_TABU_STEPS = 600
_SWEEPS = 12


def swap_search(costs: Costs, free: np.ndarray) -> np.ndarray:
    """The best order found in which only the `free` places have changed."""
    search = _tabu_search if len(free) <= _TABU_ROWS else _descend
    return search(_Table(costs), free)


class _Table:
    """`cost[place, row]` is what that row would cost at that place, among the rows that now stand around it."""

    def __init__(self, costs: Costs) -> None:
        size = len(costs.scores)
        self.costs = costs
        self.order = np.arange(size)
        self._pairs = np.stack([costs.scores, costs.penalties], axis=1)
        weights = np.concatenate([costs.weights[::-1], [0], costs.weights])
        self._kernel = np.stack([weights, weights > 0], axis=1)
        # The margins take what spills over the two ends.
        self._padded = np.zeros((size + 2 * REACH, size))
        self.cost = self._padded[REACH:-REACH]
        for place in range(size):
            self._around(place)[:] += self._kernel @ self._pairs[place]

    def swap(self, a: int, b: int) -> None:
        first, second = self.order[a], self.order[b]
        change = self._kernel @ (self._pairs[second] - self._pairs[first])
        self._around(a)[:] += change
        self._around(b)[:] -= change
        self.order[a], self.order[b] = second, first

    def overlooked(self, a: np.ndarray | int, b: np.ndarray) -> np.ndarray:
        """Two rows within the window still cost what they did once swapped, but the table counts them as parted."""
        cells = self.order[a] * len(self.order) + self.order[b]
        weights = self.costs.weights[np.abs(a - b) - 1]
        return 2 * (weights * self.costs.scores.take(cells) + self.costs.penalties.take(cells))

    def _around(self, place: int) -> np.ndarray:
        return self._padded[place : place + 2 * REACH + 1]


def _descend(table: _Table, free: np.ndarray) -> np.ndarray:
    for _ in range(_SWEEPS):
        start = table.order.copy()
        for index, place in enumerate(free.tolist()):
            rows = table.order[free]
            present = table.cost[free, rows]
            changes = table.cost[place, rows] + table.cost[free, rows[index]] - present - present[index]
            near = slice(*free.searchsorted([place - REACH, place + REACH + 1]))
            changes[near] += table.overlooked(place, free[near])
            if changes[best := changes.argmin()] < 0:
                table.swap(place, free[best])
        if np.array_equal(start, table.order):
            break
    return table.order


def _tabu_search(table: _Table, free: np.ndarray) -> np.ndarray:
    count = len(free)
    distances = free - free[:, None]
    left, right = np.nonzero((distances > 0) & (distances <= REACH))
    near, near_left, near_right = left * count + right, free[left], free[right]
    repeated = np.where(distances > 0, 0, np.inf)
    # As in `changes`, a row stands for a place and a column for the exercise at a place.
    barred_until = np.zeros((count, count), np.intp)
    ceiling = table.costs.of(table.order)[0]
    best, lowest, total = table.order.copy(), 0.0, 0.0
    for step in range(_TABU_STEPS):
        cost = table.cost.take(free, axis=0).take(table.order[free], axis=1)
        cost -= cost.diagonal().copy()
        changes = cost + cost.T + repeated
        changes.ravel()[near] += table.overlooked(near_left, near_right)
        choice = changes.argmin()
        if total + changes.item(choice) >= lowest:
            barred = barred_until > step
            choice = np.where(barred & barred.T, np.inf, changes).argmin()
        a, b = divmod(int(choice), count)
        if a == b:
            continue
        total += changes.item(choice)
        table.swap(free[a], free[b])
        # A tenure that varies keeps the search out of cycles.
        barred_until[a, a] = barred_until[b, b] = step + 10 + step * step % 37
        barred_until[:, a], barred_until[:, b] = barred_until[:, b], barred_until[:, a].copy()
        if total < lowest and table.costs.of(table.order)[0] <= ceiling:
            best, lowest = table.order.copy(), total
    return best
