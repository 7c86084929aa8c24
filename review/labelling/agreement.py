"""How often two reviewers who judged the same texts came to the same side: redundant, or not."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from django.db.models import Exists, F, Q

from corpus.models import Corpus, Member
from review.decisions import opinions
from review.decisions.opinions import Key
from review.models import COUNTS_AS_REDUNDANT, Label, Verdict

# With fewer shared pairs than this, one more would move the share by five points or more.
FEWEST = 20

Table = Counter[tuple[str, str]]
# A name, and whether it is from an imported file.
Voice = tuple[str, bool]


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
        sides = self._sides
        if self.needed or len({side for both in sides for side in both}) < 2:
            return None
        from sklearn.metrics import cohen_kappa_score

        return float(cohen_kappa_score(*zip(*sides, strict=True), sample_weight=list(sides.values())))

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
    """Each pair counts once for two reviewers, on the first texts that both judged. The largest sample comes first."""
    shared: dict[tuple[Voice, Voice], dict[Key, tuple[str, str]]] = defaultdict(dict)
    for texts, given in _independent(member.corpus, member).items():
        for first, second in combinations(sorted(given), 2):
            shared[first, second].setdefault(texts[:2], (given[first].label, given[second].label))
    voices = {voice for both in shared for voice in both}
    found = [
        Agreement(_name(first, voices), _name(second, voices), Counter(labels.values()))
        for (first, second), labels in sorted(shared.items())
    ]
    return sorted(found, key=lambda each: -each.pairs)


def undone_but_counted(corpus: Corpus, member: Member | None) -> list[int]:
    """The ids of the undone verdicts that agreement rests on."""
    return [row.pk for given in _independent(corpus, member).values() for row in given.values() if row.withdrawn]


def _independent(corpus: Corpus, member: Member | None) -> dict[tuple[Any, ...], dict[Voice, Any]]:
    """For the texts of each pair, what each reviewer said before they could know what a colleague had said.

    That is their first verdict, even if they undid it. Only one that was undone before anybody else had judged the
    texts gives way to the next.
    """
    others = opinions.on_texts().exclude(opinions.same_voice())
    rows = corpus.verdicts.filter(Exists(others), Exists(opinions.on_texts().filter(opinions.same_voice())))
    if member and member.is_blind:
        rows = rows.filter(Exists(opinions.on_texts().filter(opinions.by(member))))
    repeats_a_colleague = Q(confirms__isnull=False) & ~Q(confirms__reviewer=F("reviewer"))
    rows = rows.exclude(Q(origin=Verdict.Origin.SETTLING) | Q(origin=Verdict.Origin.IMPORT, withdrawn=True))
    texts = ("a_id", "b_id", "revision_a__digest", "revision_b__digest")
    columns = (*texts, "pk", "reviewer__username", "imported_from", "label", "withdrawn")
    found: dict[tuple[Any, ...], dict[Voice, Any]] = defaultdict(dict)
    for row in rows.exclude(repeats_a_colleague).order_by("id").values_list(*columns, named=True):
        given, voice = found[row[:4]], (row.imported_from or row.reviewer__username, bool(row.imported_from))
        if voice not in given or (given[voice].withdrawn and len(given) == 1):
            given[voice] = row
    return found


def _name(voice: Voice, voices: set[Voice]) -> str:
    name, is_imported = voice
    return f"{name} (imported)" if is_imported and (name, False) in voices else name
