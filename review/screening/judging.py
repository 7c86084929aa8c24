"""Whether each draft passes: against the corpus, and against the earlier drafts that passed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from corpus.content import Content
from corpus.models import Corpus, Exercise
from review.decisions.evidence import is_measured
from review.planning.families import SMALLEST
from similarity import live
from similarity.engine.pairs.explanation import explain
from similarity.engine.pairs.kinds import Kind
from similarity.engine.scores.features import cross_scores
from similarity.engine.scores.sections import BUCKET_EDGES
from similarity.engine.threads import slices
from similarity.live import Comparison, Match, Texts, index_of
from similarity.models import Family

# Contrasts never fail, so this many matches are looked at for one that does.
_CANDIDATES = 8
_AT_ONCE = 128


@dataclass(frozen=True)
class Limit:
    score: float
    measured: bool

    @classmethod
    def of(cls, corpus: Corpus) -> "Limit":
        return cls(corpus.threshold, True) if is_measured(corpus) else cls(BUCKET_EDGES[-1], False)

    def fails(self, comparison: Comparison) -> bool:
        # A pair at the threshold is flagged, while one on a bucket's edge lies in the bucket below.
        over = comparison.score >= self.score if self.measured else comparison.score > self.score
        return comparison.kind == Kind.EXACT or (over and comparison.kind != Kind.CONTRAST)


@dataclass(frozen=True)
class Rival:
    """Another draft, by its place in the batch."""

    place: int
    comparison: Comparison


@dataclass(frozen=True)
class Kin:
    """A family, with its member that is closest to the draft."""

    family: Family
    member_id: int
    score: float


@dataclass(frozen=True)
class Judgement:
    """`match` and `rival` are the nearest, or the nearest that fail the draft. `decisive` is one of the two."""

    passed: bool
    decisive: Match | Rival | None
    match: Match | None
    rival: Rival | None
    kin: Kin | None
    # What the draft has in common with the decisive one, and where it differs.
    evidence: list[str]


def judge(corpus: Corpus, drafts: Sequence[Content], limit: Limit) -> tuple[list[Judgement], live.Nearest]:
    found = live.nearest(corpus, drafts, k=_CANDIDATES)
    own, passing = found.drafts, np.zeros(len(drafts), bool)
    exercises: dict[int, Exercise] = {match.exercise.pk: match.exercise for some in found.matches for match in some}
    both = own + live.texts_of(corpus, list(exercises.values()), own.profile)
    places = {pk: place for place, pk in enumerate(exercises, len(drafts))}
    judgements = []
    for place, ((scores, rival), matches, kin) in enumerate(zip(_rivals(own), found.matches, _kin(own), strict=True)):
        bad_match = next((match for match in matches if limit.fails(match.comparison)), None)
        bad_rival = _failing_rival(own, place, scores * passing, limit)
        passing[place] = not bad_match and not bad_rival
        match = bad_match or next(iter(matches), None)
        near: list[Match | Rival] = [each for each in (match, rival) if each]
        decisive = bad_match or bad_rival or max(near, key=lambda each: each.comparison.score, default=None)
        evidence = []
        if decisive and decisive.comparison.kind != Kind.EXACT:
            other = decisive.place if isinstance(decisive, Rival) else places[decisive.exercise.pk]
            evidence = explain(both.contents, both.tags, place, other).reasons
        judgements.append(Judgement(bool(passing[place]), decisive, match, bad_rival or rival, kin, evidence))
    return judgements, found


def _rivals(own: Texts) -> Iterator[tuple[np.ndarray, Rival | None]]:
    """Each draft's scores against the earlier ones, and the nearest of those."""
    size = len(own.contents)
    for some in slices(size, _AT_ONCE):
        rows = range(some.start, some.stop)
        scores = np.tril(cross_scores(own.features.take(rows), own.features), some.start - 1)
        pairs = [(place, int(line.argmax())) for place, line in zip(rows, scores, strict=True) if line.any()]
        rivals = {a: Rival(b, each) for (a, b), each in zip(pairs, own.compare(pairs), strict=True)}
        yield from zip(scores, map(rivals.get, rows), strict=True)


def _failing_rival(own: Texts, place: int, scores: np.ndarray, limit: Limit) -> Rival | None:
    close = np.flatnonzero(scores > max(limit.score - 1e-4, 0))
    others = close[np.argsort(-scores[close], kind="stable")[:_CANDIDATES]].tolist()
    rivals = map(Rival, others, own.compare([(place, other) for other in others]))
    return next((rival for rival in rivals if limit.fails(rival.comparison)), None)


def _kin(own: Texts) -> Iterator[Kin | None]:
    families = Family.objects.published().filter(corpus=own.corpus, size__gte=SMALLEST).only("members", "summary")
    family_of = {pk: family for family in families for pk in family.members}
    index = index_of(own.corpus, own.profile)
    is_member = np.isin(index.exercises, list(family_of))
    for some in slices(len(own.contents), _AT_ONCE):
        for scores in index.scores(own.features.take(range(some.start, some.stop))) * is_member:
            member = int(index.exercises[scores.argmax()]) if scores.any() else 0
            yield Kin(family_of[member], member, round(float(scores.max()), 6)) if member else None
