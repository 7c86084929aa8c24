"""What stops one exercise from being retired for another."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from enum import StrEnum

from corpus.bulk import batches
from corpus.models import Corpus, Exercise
from review.decisions.keeps import Groups
from review.models import ALLOWS_RETIRING, Consensus, Kept, Label, Verdict
from similarity import live
from similarity.engine.pairs.kinds import Kind, in_other_frames


class Hold(StrEnum):
    LOCKED = "locked"
    KEEPER = "keeper"
    SPARED = "spared"
    UNSETTLED = "unsettled"
    ADDS = "adds"
    KEPT = "kept"
    CONFLICT = "conflict"
    PROTECTED = "protected"
    CONTRAST = "contrast"
    LOW = "low"
    FRAME = "frame"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Hold.LOCKED: "locked",
    Hold.KEEPER: "kept in place of another",
    Hold.SPARED: "spared by a verdict",
    Hold.UNSETTLED: "a verdict is not settled",
    Hold.ADDS: "judged to add more than its keeper",
    Hold.KEPT: "kept in an earlier triage",
    Hold.CONFLICT: "conflicting answer keys",
    Hold.PROTECTED: "protected difference",
    Hold.CONTRAST: "forms a contrast with another member",
    Hold.LOW: "too unlike the keeper",
    Hold.FRAME: "same answer in another frame",
}


class Scores:
    """Comparisons by the two texts, so that copies cost nothing and each pair of texts is compared once."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._known: dict[frozenset[str], live.Comparison] = {}

    def add(self, pairs: Iterable[tuple[Exercise, Exercise]]) -> None:
        wanted = {key: pair for pair in pairs if len(key := _texts(*pair)) == 2 and key not in self._known}
        if wanted:
            self._known.update(zip(wanted, live.compare_exercises(self.corpus, wanted.values()), strict=True))

    def of(self, a: Exercise, b: Exercise) -> live.Comparison | None:
        """None for exact copies."""
        return None if len(key := _texts(a, b)) == 1 else self._known[key]

    def score(self, a: Exercise, b: Exercise) -> float:
        return comparison.score if (comparison := self.of(a, b)) else 1.0

    def contrasts(self, protected: int) -> list[frozenset[str]]:
        """The two digests of each protected contrast among the pairs that were added."""
        return [key for key, each in self._known.items() if each.kind == Kind.CONTRAST and each.differences & protected]


class Grounds:
    """The settings, verdicts and earlier decisions that bear on these exercises, as they stand now.

    `family` has one of each text that is decided together, all compared in `scores`. `blind` leaves verdicts out.
    """

    def __init__(
        self, scores: Scores, exercise_ids: Collection[int], family: Sequence[Exercise] = (), blind: bool = False
    ) -> None:
        corpus_id = scores.corpus.pk
        self.scores = scores
        self.threshold, self.protected = Corpus.objects.values_list("threshold", "protected").get(pk=corpus_id)
        self._rulings: dict[int, dict[int, tuple[str, datetime | None]]] = defaultdict(dict)
        self._by_texts: dict[frozenset[str], str] = {}
        self._repeated: set[int] = set()
        self._adds: set[tuple[int, int]] = set()
        for some in batches(() if blind else exercise_ids):
            self._read_rulings(corpus_id, some)
        few = {"exercise_id__in": exercise_ids} if len(exercise_ids) <= 10_000 else {"corpus_id": corpus_id}
        self._groups = Groups(Kept.standing().filter(**few))
        self._contrasts: dict[str, set[str]] = defaultdict(set)
        self._read_contrasts({one.current.digest: one.pk for one in family})

    def hold(self, loser: Exercise, keeper: Exercise, reconsider: bool = False) -> Hold | None:
        """Why a bulk action leaves `loser` alone. With `reconsider`, having kept it before is no reason."""
        if loser.locked:
            return Hold.LOCKED
        if loser.pk in self._repeated:
            return Hold.SPARED
        label, decided = self._rulings[loser.pk].get(keeper.pk, ("", None))
        if not label and self._by_texts:
            label = self._by_texts.get(_texts(loser, keeper), "")
        if label and label not in ALLOWS_RETIRING:
            return _sparing(label)
        if label and self.adds(loser, keeper):
            return Hold.ADDS
        if not label and (difference := self.unlike(loser, keeper)):
            return difference
        if not label and self._contrasts and self._loses_a_contrast(loser, keeper):
            return Hold.CONTRAST
        return Hold.KEPT if not reconsider and self._groups.cover(loser.pk, keeper.pk, decided) else None

    def unlike(self, a: Exercise, b: Exercise) -> Hold | None:
        """What the texts alone say against one standing in for the other."""
        if not (comparison := self.scores.of(a, b)):
            return None
        if comparison.kind == Kind.CONFLICT:
            return Hold.CONFLICT
        if comparison.differences & self.protected:
            return Hold.PROTECTED
        if comparison.score < self.threshold:
            return Hold.LOW
        return Hold.FRAME if in_other_frames(comparison.kind, comparison.differences) else None

    def among(self, loser: Exercise, fellow_ids: Collection[int]) -> Hold | None:
        """One keeper cannot stand in for two exercises that a verdict tells apart."""
        labels = (label for pk, (label, _) in self._rulings[loser.pk].items() if pk in fellow_ids)
        return next((_sparing(label) for label in labels if label not in ALLOWS_RETIRING), None)

    def adds(self, one: Exercise, other: Exercise) -> bool:
        """Whether reviewers said that `other` adds nothing to `one`, and never the reverse."""
        return (one.pk, other.pk) in self._adds

    def _loses_a_contrast(self, loser: Exercise, keeper: Exercise) -> bool:
        """Otherwise a third member that is close to neither half of a contrast would sweep up both."""
        return not self._contrasts[loser.current.digest] <= self._contrasts[keeper.current.digest]

    def _read_contrasts(self, ids: dict[str, int]) -> None:
        for a, b in self.scores.contrasts(self.protected):
            if a in ids and b in ids and self._rulings[ids[a]].get(ids[b], ("", None))[0] not in ALLOWS_RETIRING:
                self._contrasts[a].add(b)
                self._contrasts[b].add(a)

    def _read_rulings(self, corpus_id: int, ids: list[int]) -> None:
        columns = ("decided", "direction", "a_id", "b_id", "digest_a", "digest_b", "label", "a__state", "b__state")
        for side in ("a_id__in", "b_id__in"):
            rows = Consensus.standing(corpus_id).filter(**{side: ids}).values_list(*columns)
            for decided, direction, a, b, digest_a, digest_b, label, *states in rows:
                self._rulings[a][b] = self._rulings[b][a] = label, decided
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
