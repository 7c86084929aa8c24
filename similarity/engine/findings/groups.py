"""Likenesses gathered into small groups, in which every member is like the first."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from similarity.engine.checkpoints import checkpoint
from similarity.engine.findings.likeness import Likeness, each_of

_LARGEST = 8
# An exercise that resembles many others is not brought up again and again.
_MOST_APPEARANCES = 3
# A group's likelihood is that of its likeliest pair, so no member may be much less likely.
_SPREAD = 0.15


def stars(found: np.ndarray, rank: list[int]) -> Iterator[tuple[tuple[int, ...], Likeness]]:
    """The members of each group, and its likeliest pair. `rank` breaks ties, so that the order of rows cannot."""
    low, high = np.sort(np.array(rank, dtype=np.int32)[[found["a"], found["b"]]], axis=0)
    order = np.lexsort((high, low, -found["likelihood"]))
    ordered = found["a"][order].tolist(), found["b"][order].tolist()
    linked: dict[int, dict[int, float]] = defaultdict(dict)
    for a, b, likelihood in zip(*ordered, found["likelihood"][order].tolist(), strict=True):
        linked[a][b] = linked[b][a] = likelihood
    groups: dict[int, set[int]] = defaultdict(set)
    made = {}
    for number, (a, b) in enumerate(zip(*ordered, strict=True)):
        own, its = groups[a], groups[b]
        if own and its and (len(own) >= _MOST_APPEARANCES or len(its) >= _MOST_APPEARANCES or own & its):
            continue
        checkpoint()
        members = [a, b] if (-len(linked[a]), rank[a]) < (-len(linked[b]), rank[b]) else [b, a]
        taken = groups[members[0]]
        for other, likelihood in linked[members[0]].items():
            if likelihood < linked[a][b] - _SPREAD:
                break
            is_new = other not in members and groups[other].isdisjoint(taken)
            # It must be like most of the others too, or the group would join strangers.
            if is_new and 2 * len(linked[other].keys() & members) > len(members):
                members.append(other)
                if len(members) == _LARGEST:
                    break
        for member in members:
            groups[member].add(number)
        made[number] = members[0], *sorted(members[1:])
    return zip(made.values(), each_of(found.take(order[list(made)])), strict=True)
