"""Likenesses gathered into small groups, in which every member is like the first."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from similarity.engine.findings.likeness import Likeness

_LARGEST = 8
# An exercise that resembles many others is not brought up again and again.
_MOST_APPEARANCES = 3


def stars(found: Iterable[Likeness], rank: Callable[[int], int]) -> Iterator[tuple[tuple[int, ...], Likeness]]:
    """The members of each group, and its likeliest pair. `rank` breaks ties, so that the order of rows cannot."""
    ordered = sorted(found, key=lambda each: (-each.likelihood, *sorted((rank(each.a), rank(each.b)))))
    linked: dict[int, dict[int, None]] = defaultdict(dict)
    for each in ordered:
        linked[each.a][each.b] = linked[each.b][each.a] = None
    groups: dict[int, set[int]] = defaultdict(set)
    for number, each in enumerate(ordered):
        own, its = groups[each.a], groups[each.b]
        if not own.isdisjoint(its) or (own and its and max(len(own), len(its)) >= _MOST_APPEARANCES):
            continue
        first, _ = members = sorted((each.a, each.b), key=lambda end: (-len(linked[end]), rank(end)))
        for other in linked[first]:
            is_new = other not in members and groups[other].isdisjoint(groups[first])
            # It must be like most of the others too, or the group would join strangers.
            if is_new and 2 * sum(member in linked[other] for member in members) > len(members):
                members.append(other)
                if len(members) == _LARGEST:
                    break
        for member in members:
            groups[member].add(number)
        yield (first, *sorted(members[1:])), each
