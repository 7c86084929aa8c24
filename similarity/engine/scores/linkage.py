"""Average linkage, whole or within groups of neighbours."""

from collections.abc import Iterable

import numpy as np

# Two leaves whose clusters join, and the height at which they do.
Merge = tuple[int, int, float]


def average_linkage(condensed: np.ndarray) -> np.ndarray:
    from scipy.cluster.hierarchy import linkage

    return linkage(1 - condensed.astype(float), "average") if len(condensed) else np.zeros((0, 4))


def leaf_order(linkage: np.ndarray, size: int) -> np.ndarray:
    """Left to right, without recursion: a flood of copies makes a tree as deep as it is wide."""
    children = linkage[:, :2].astype(int).tolist()
    order, waiting = [], [2 * size - 2] * bool(size)
    while waiting:
        node = waiting.pop()
        if node < size:
            order.append(node)
        else:
            waiting += reversed(children[node - size])
    return np.array(order, np.int32)


def neighbour_groups(neighbours: np.ndarray, scores: np.ndarray, limit: int) -> list[np.ndarray]:
    """Groups of at most `limit` rows that keep the closest neighbours together."""
    forest = _Forest(len(neighbours))
    rows, ranks = np.nonzero(neighbours >= 0)
    strongest = np.argsort(-scores[rows, ranks], kind="stable")
    for row, other in zip(rows[strongest].tolist(), neighbours[rows, ranks][strongest].tolist(), strict=True):
        a, b = forest.root(row), forest.root(other)
        if a != b and forest.sizes[a] + forest.sizes[b] <= limit:
            forest.join(a, b)
    members: dict[int, list[int]] = {}
    for row in range(len(neighbours)):
        members.setdefault(forest.root(row), []).append(row)
    groups: list[list[int]] = []
    for some in sorted(members.values(), key=len, reverse=True):
        if roomy := next((group for group in groups if len(group) + len(some) <= limit), None):
            roomy += some
        else:
            groups.append(some)
    return [np.sort(group) for group in groups]


def merges_of(linkage: np.ndarray, leaves: np.ndarray) -> list[Merge]:
    """The linkage of some rows, in terms of `leaves`, their places in the whole section."""
    leaf_of = leaves.tolist()
    merges = []
    for a, b, height, _ in linkage.tolist():
        leaf_of.append(leaf_of[int(a)])
        merges.append((leaf_of[int(a)], leaf_of[int(b)], height))
    return merges


def assembled(merges: Iterable[Merge], size: int) -> np.ndarray:
    """One linkage in SciPy's form."""
    forest = _Forest(size)
    steps = []
    for first, second, height in sorted(merges, key=lambda merge: merge[2]):
        a, b = sorted((forest.root(first), forest.root(second)))
        steps.append((a, b, height, forest.sizes[forest.join(a, b)]))
    return np.array(steps, float).reshape(-1, 4)


class _Forest:
    """Disjoint sets, where each union gets the next number, as clusters do in a linkage."""

    def __init__(self, size: int) -> None:
        self.parents = list(range(size))
        self.sizes = [1] * size

    def root(self, node: int) -> int:
        while self.parents[node] != node:
            self.parents[node] = self.parents[self.parents[node]]
            node = self.parents[node]
        return node

    def join(self, a: int, b: int) -> int:
        union = self.parents[a] = self.parents[b] = len(self.parents)
        self.parents.append(union)
        self.sizes.append(self.sizes[a] + self.sizes[b])
        return union
