"""What people have decided about exercises, and which of it stops one from being retired for another."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Q

from corpus.bulk import among
from corpus.models import Corpus, Exercise
from review.models import ALLOWS_RETIRING, Consensus, Entry, Kept, Label, Verdict


class Hold(StrEnum):
    LOCKED = "locked"
    KEEPER = "keeper"
    SPARED = "spared"
    UNSETTLED = "unsettled"
    ADDS = "adds"
    KEPT = "kept"
    # These two guard a choice of how many to keep, where the exercises are no duplicates.
    PROTECTED = "protected"
    CONTRAST = "contrast"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Hold.LOCKED: "it is locked",
    Hold.KEEPER: "it is kept in place of another",
    Hold.SPARED: "a reviewer said to keep it",
    Hold.UNSETTLED: "reviewers disagree on it, or are unsure",
    Hold.ADDS: "a reviewer said that it adds more than the other",
    Hold.KEPT: "an editor kept it earlier",
    Hold.PROTECTED: "it differs in a way that this corpus protects",
    Hold.CONTRAST: "it makes a contrast with the other",
}


class Judged(NamedTuple):
    label: str
    decided: datetime


class Decided:
    """The verdicts and earlier keeps on these exercises, as they stand now. `blind` leaves the verdicts out."""

    def __init__(self, corpus: Corpus, exercise_ids: Collection[int], blind: bool = False) -> None:
        self._judged: dict[int, dict[int, Judged]] = defaultdict(dict)
        self._by_texts: dict[frozenset[str], str] = {}
        self._repeated: set[int] = set()
        self._adds: set[tuple[int, int]] = set()
        self._groups: dict[int, set[tuple[int, str, bool, datetime]]] = defaultdict(set)
        kept = Kept.standing().filter(exercise__in=among(exercise_ids)).annotate(covers=Kept.COVERS_CONFLICT)
        for pk, group, kind, covers, created in kept.values_list("exercise", "group", "finding", "covers", "created"):
            self._groups[pk].add((group, kind, covers, created))
        if not blind:
            self._read_verdicts(corpus, exercise_ids)

    def label(self, a_id: int, b_id: int) -> str:
        """What the verdicts on the two come to, if there are any."""
        return judged.label if (judged := self._judged[a_id].get(b_id)) else ""

    def were_kept(self, a_id: int, b_id: int, *kinds: str) -> bool:
        """As one of these kinds of finding, and after their last verdict."""
        judged = self._judged[a_id].get(b_id)
        return any(
            (not kind or kind in kinds)
            and (covers_conflict or Entry.Kind.CONFLICT not in kinds)
            and (not judged or judged.decided <= created)
            for _, kind, covers_conflict, created in self._groups[a_id] & self._groups[b_id]
        )

    def hold(self, loser: Exercise, keeper: Exercise, reconsider: bool = False) -> Hold | None:
        """Why `loser` stays unless a person names it. With `reconsider`, having kept it before is no reason."""
        if loser.locked:
            return Hold.LOCKED
        if loser.pk in self._repeated:
            return Hold.SPARED
        label = self.label(loser.pk, keeper.pk) or self._by_texts.get(_texts(loser, keeper), "")
        if label and label not in ALLOWS_RETIRING:
            return _sparing(label)
        if (loser.pk, keeper.pk) in self._adds:
            return Hold.ADDS
        return None if reconsider else self._kept(loser.pk, [keeper.pk])

    def among(self, loser: Exercise, fellow_ids: Collection[int], reconsider: bool = False) -> Hold | None:
        """One keeper cannot stand in for two exercises that people wanted both of."""
        labels = (judged.label for pk, judged in self._judged[loser.pk].items() if pk in fellow_ids)
        spared = next((_sparing(label) for label in labels if label not in ALLOWS_RETIRING), None)
        return spared or (None if reconsider else self._kept(loser.pk, fellow_ids))

    def _kept(self, pk: int, others: Collection[int]) -> Hold | None:
        kinds = Entry.Kind.DUPLICATE, Entry.Kind.VARIANT
        is_kept = self._groups[pk] and any(self.were_kept(pk, other, *kinds) for other in others if other != pk)
        return Hold.KEPT if is_kept else None

    def _read_verdicts(self, corpus: Corpus, ids: Collection[int]) -> None:
        rows = Consensus.standing(corpus.pk).filter(Q(a__in=among(ids)) | Q(b__in=among(ids)))
        columns = ("a_id", "b_id", "label", "decided", "direction", "digest_a", "digest_b", "a__state", "b__state")
        for a, b, label, decided, direction, digest_a, digest_b, *states in rows.values_list(*columns):
            self._judged[a][b] = self._judged[b][a] = Judged(label, decided)
            if direction:
                self._adds.add((b, a) if direction == Verdict.Direction.A else (a, b))
            if digest_a != digest_b and label not in ALLOWS_RETIRING:
                self._by_texts[frozenset((digest_a, digest_b))] = label
            if label == Label.REPEAT and set(states) == {Exercise.State.ACTIVE}:
                self._repeated |= {a, b}


def _texts(a: Exercise, b: Exercise) -> frozenset[str]:
    return frozenset((a.current.digest, b.current.digest))


def _sparing(label: str) -> Hold:
    return Hold.UNSETTLED if label == Label.UNSURE else Hold.SPARED
