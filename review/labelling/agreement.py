"""How often two reviewers who judged the same texts came to the same side: redundant, or not."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from django.db.models import Exists

from corpus.models import Member
from review.decisions import opinions
from review.models import COUNTS_AS_REDUNDANT, Label, Verdict

# With fewer shared pairs than this, one more would move the share by five points or more.
FEWEST = 20

Table = Counter[tuple[str, str]]


@dataclass(frozen=True)
class Agreement:
    """`table` counts the pairs by the label of each of the two. Pairs that either was unsure of are left out."""

    first: str
    second: str
    table: Table

    @property
    def pairs(self) -> int:
        return self._sides.total()

    @property
    def unsure(self) -> int:
        return self.table.total() - self.pairs

    @property
    def needed(self) -> int:
        return max(FEWEST - self.pairs, 0)

    @property
    def share(self) -> float | None:
        return None if self.needed else (self._sides[True, True] + self._sides[False, False]) / self.pairs

    @property
    def kappa(self) -> float | None:
        """Cohen's. There is none where both always gave the same side, since chance then explains everything."""
        if (share := self.share) is None:
            return None
        sides = self._sides
        first, second = ((sides[True, True] + sides[alone]) / self.pairs for alone in ((True, False), (False, True)))
        chance = first * second + (1 - first) * (1 - second)
        return (share - chance) / (1 - chance) if chance < 1 else None

    @property
    def rows(self) -> list[tuple[str, list[int]]]:
        return [(first.label, [self.table[first, second] for second in Label]) for first in Label]

    @property
    def _sides(self) -> Counter[tuple[bool, bool]]:
        sides: Counter[tuple[bool, bool]] = Counter()
        for (first, second), count in self.table.items():
            if Label.UNSURE not in (first, second):
                sides[first in COUNTS_AS_REDUNDANT, second in COUNTS_AS_REDUNDANT] += count
        return sides


def between_reviewers(member: Member) -> list[Agreement]:
    """From each one's first verdict, since a later one may follow a colleague's. The largest sample comes first."""
    another = Exists(opinions.on_texts().exclude(opinions.same_voice()))
    rows = opinions.visible(member).exclude(origin=Verdict.Origin.SETTLING).filter(another).order_by("id")
    labels: dict[tuple[Any, ...], dict[str, str]] = defaultdict(dict)
    texts = ("a_id", "b_id", "revision_a__digest", "revision_b__digest")
    for name, imported_from, label, *key in rows.values_list("reviewer__username", "imported_from", "label", *texts):
        labels[tuple(key)].setdefault(f"{imported_from} (imported)" if imported_from else name, label)
    tables: dict[tuple[str, str], Table] = defaultdict(Counter)
    for given in labels.values():
        for first, second in combinations(sorted(given), 2):
            tables[first, second][given[first], given[second]] += 1
    return sorted((Agreement(*names, table) for names, table in sorted(tables.items())), key=lambda each: -each.pairs)
