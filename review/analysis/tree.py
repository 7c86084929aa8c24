"""The dendrogram, folded until its leaves can be read."""

import heapq
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus.wording import excerpt
from review.board import Board, Item

MOST_LEAVES = 120
_AXIS = [(step * 25, f"{step / 4:g}") for step in range(5)]


@dataclass(frozen=True)
class Leaf:
    """An exercise, or a folded branch with its first exercise. Nodes are numbered as SciPy numbers them."""

    node: int
    size: int
    item: Item
    is_retired: bool

    @property
    def label(self) -> str:
        return excerpt(self.item.content, 90)


@dataclass(frozen=True)
class Branch:
    """Its places are in percent of the drawing: the score from left to right, and the leaves from top to bottom."""

    node: int
    size: int
    score: float
    is_folded: bool
    # Its first and last leaf, from 0, and their exercises.
    first: int
    last: int
    first_id: int
    last_id: int
    x: float
    y: float
    # As (x1, y1, x2, y2): the stem that it hangs from, its join, and the lines to its single exercises.
    lines: list[tuple[float, float, float, float]]


def chart(board: Board, root: int | None) -> dict[str, Any]:
    linkage, size = board.loaded.scores.linkage, board.size
    top = 2 * size - 2
    root = root if root is not None and size <= root <= top else top
    opened = _opened(linkage, size, root)

    nodes, stack = [], [root]
    while stack:
        node = stack.pop()
        if node in opened:
            stack += [int(linkage[node - size, 1]), int(linkage[node - size, 0])]
        else:
            nodes.append(node)
    rows = [_first_row(linkage, size, node) for node in nodes]
    items = board.items(rows)
    leaves = [
        Leaf(node, 1, items[row], not board.is_active[row])
        if node < size
        else Leaf(node, int(linkage[node - size, 3]), items[row], False)
        for node, row in zip(nodes, rows, strict=True)
    ]
    return {
        "leaves": leaves,
        "branches": _branches(linkage, root, leaves),
        "axis": _AXIS,
        "is_part": root != top,
        "is_folded": any(leaf.size > 1 for leaf in leaves),
    }


def _branches(linkage: NDArray[np.float64], root: int, leaves: list[Leaf]) -> list[Branch]:
    """From top to bottom, each before those inside it."""
    size, places = len(linkage) + 1, {leaf.node: place for place, leaf in enumerate(leaves)}
    branches = []

    def draw(node: int, stem_from: float) -> tuple[int, int, float]:
        """Returns the node's first and last leaf, and its height."""
        place = places.get(node, 0)
        first, last, y = place, place, round(100 * (place + 0.5) / len(leaves), 3)
        if node < size:
            return first, last, y
        *children, distance, count = linkage[node - size].tolist()
        # Rounded down, so that cutting at this score gives this very branch.
        score = max(float(np.floor((1 - distance) * 1e6 - 0.5) / 1e6), 0)
        x = round(100 * score, 2)
        lines = [(x, y, 100.0, y)]
        if node not in places:
            (first, _, upper), (_, last, lower) = (draw(int(child), x) for child in children)
            y = round((upper + lower) / 2, 3)
            ends = [end for child, end in zip(children, (upper, lower), strict=True) if child < size]
            lines = [(x, upper, x, lower), *((x, end, 100.0, end) for end in ends)]
        ids = leaves[first].item.id, leaves[last].item.id
        branches.append(
            Branch(node, int(count), score, node in places, first, last, *ids, x, y, [(stem_from, y, x, y), *lines])
        )
        return first, last, y

    draw(root, 0)
    return sorted(branches, key=lambda branch: (branch.first, -branch.size))


def _opened(linkage: NDArray[np.float64], size: int, root: int) -> set[int]:
    """The branches to draw. The largest open first, so that no folded one hides most of the tree."""
    opened: set[int] = set()
    waiting = [(0.0, root)]
    while waiting and len(opened) + 1 < MOST_LEAVES:
        _, node = heapq.heappop(waiting)
        opened.add(node)
        for child in map(int, linkage[node - size, :2]):
            if child >= size:
                heapq.heappush(waiting, (-linkage[child - size, 3], child))
    return opened


def _first_row(linkage: NDArray[np.float64], size: int, node: int) -> int:
    while node >= size:
        node = int(linkage[node - size, 0])
    return node
