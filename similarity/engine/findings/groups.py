"""Likenesses gathered into small groups, in which every member is like the first."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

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
    pairs = np.column_stack([found["a"], found["b"]])[order]
    linked = _links(pairs, found["likelihood"][order], len(rank))
    groups: dict[int, set[int]] = defaultdict(set)
    made = {}
    for number, (a, b) in enumerate(zip(*pairs.T.tolist(), strict=True)):
        own, its = groups[a], groups[b]
        if own and its and (len(own) >= _MOST_APPEARANCES or len(its) >= _MOST_APPEARANCES or own & its):
            continue
        checkpoint()
        members = [a, b] if (-len(linked[a]), rank[a]) < (-len(linked[b]), rank[b]) else [b, a]
        taken, least = groups[members[0]], linked[a][b] - _SPREAD
        for other, likelihood in linked[members[0]].items():
            if likelihood < least:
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


def _links(pairs: np.ndarray, likelihoods: np.ndarray, size: int) -> list[dict[int, float]]:
    """For each exercise, the others that it is paired with, in the order of the pairs."""
    order = np.argsort(pairs.ravel(), kind="stable")
    links = zip(pairs[:, ::-1].ravel()[order].tolist(), likelihoods[order // 2].tolist(), strict=True)
    return [dict(islice(links, count)) for count in np.bincount(pairs.ravel(), minlength=size).tolist()]
