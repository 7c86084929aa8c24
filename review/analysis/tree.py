"""The dendrogram, folded until its leaves can be read."""

import heapq
from typing import Any

import numpy as np
from numpy.typing import NDArray

from review.board import Board

MOST_LEAVES = 120


def chart(board: Board, root: int | None) -> dict[str, Any]:
    """Nodes are numbered as SciPy numbers them. A folded branch is a leaf with a size."""
    linkage, size = board.loaded.scores.linkage, board.size
    top = 2 * size - 2
    root = root if root is not None and size <= root <= top else top
    opened = _opened(linkage, size, root)

    leaves, stack = [], [root]
    while stack:
        node = stack.pop()
        if node in opened:
            stack += [int(linkage[node - size, 1]), int(linkage[node - size, 0])]
        else:
            leaves.append(node)
    first = {leaf: _first_row(linkage, size, leaf) for leaf in leaves}
    items = board.items(first.values())

    def described(node: int) -> dict[str, Any]:
        if node < size:
            return {"node": node, "size": 1, "score": 1.0}
        _, _, distance, count = linkage[node - size]
        # Rounded down, so that cutting at this score gives this very branch.
        return {"node": node, "size": int(count), "score": float(np.floor((1 - distance) * 1e6 - 0.5) / 1e6)}

    return {
        "leaves": [
            described(leaf) | items[first[leaf]].as_json() | {"retired": not board.is_active[first[leaf]]}
            for leaf in leaves
        ],
        # Children come before their parents.
        "branches": [
            described(node) | {"children": linkage[node - size, :2].astype(int).tolist()} for node in sorted(opened)
        ],
        "is_part": root != top,
        "is_folded": any(leaf >= size for leaf in leaves),
    }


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
