"""What is to happen to a sheet's rows, and which number each row has afterwards."""

from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import accumulate


@dataclass
class Row:
    """The row of this number with some cells changed, by column from 0. A new row only takes its looks from it."""

    number: int
    cells: dict[int, str] = field(default_factory=dict)
    is_new: bool = False


# By a row's number, what stands there now. Rows that are not listed stay.
Rows = dict[int, list[Row]]


class Numbers:
    def __init__(self, rows: Rows) -> None:
        self.rows, self._changed = rows, sorted(rows)
        self._shifts = [0, *accumulate(len(rows[number]) - 1 for number in self._changed)]
        self._moved = {
            row.number: self.start(place) + step
            for place, standing in rows.items()
            for step, row in enumerate(standing)
            if not row.is_new
        }

    def start(self, number: int) -> int:
        """Where the place that had this number begins now."""
        return number + self._shifts[bisect_left(self._changed, number)]

    def of(self, number: int) -> int | None:
        """Where the row itself is now, unless it has gone."""
        return self._moved.get(number) if number in self.rows else self.start(number)

    def span(self, first: int, last: int) -> tuple[int, int]:
        return self.start(first), max(self.start(first), self.start(last + 1) - 1)

    def referred(self, first: int, last: int, source: int = 0, target: int = 0) -> tuple[int, int]:
        """For a formula that goes from row `source` to `target`. One about its own row or the next keeps its aim."""
        if source and source - 1 <= first <= last <= source + 1:
            return max(1, first + target - source), max(1, last + target - source)
        if first == last:
            return (self.of(first) or self.start(first),) * 2
        return self.span(first, last)
