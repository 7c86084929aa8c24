"""Links gathered into small groups, in which every member is linked to the first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from similarity.engine.findings.kinds import Link

LARGEST = 8
# An exercise that resembles many others is not brought up again and again.
_MOST_APPEARANCES = 3


def stars(links: Iterable[Link]) -> Iterator[tuple[tuple[int, ...], Link]]:
    """The members of each group, and its likeliest link. A member is also linked to half of those before it."""
    ordered = sorted(links, key=lambda link: (-link.likelihood, link.a, link.b))
    linked: dict[int, dict[int, None]] = defaultdict(dict)
    for link in ordered:
        linked[link.a][link.b] = linked[link.b][link.a] = None
    groups_of: dict[int, set[int]] = defaultdict(set)
    appearances: Counter[int] = Counter()
    for number, link in enumerate(ordered):
        seen = sorted(appearances[end] for end in (link.a, link.b))
        if groups_of[link.a] & groups_of[link.b] or (seen[0] and seen[1] >= _MOST_APPEARANCES):
            continue
        members = sorted((link.a, link.b), key=lambda end: (-len(linked[end]), end))
        for other in linked[members[0]]:
            is_new = not groups_of[other] & groups_of[members[0]] and appearances[other] < _MOST_APPEARANCES
            if is_new and other not in members and 2 * sum(each in linked[other] for each in members) > len(members):
                members.append(other)
                if len(members) == LARGEST:
                    break
        for member in members:
            groups_of[member].add(number)
        appearances.update(members)
        yield (members[0], *sorted(members[1:])), link
