"""Each draft's nearest exercise, earlier draft and family, by the score. They inform, and decide nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from corpus.content import Content
from corpus.models import Corpus
from review.decisions.lookup import fetch, with_sections
from review.screening.judgements import Judgement
from similarity import live
from similarity.engine.scores.features import cross_scores
from similarity.engine.threads import slices
from similarity.live import Comparison, Match, Texts, index_of
from similarity.models import Family

_SMALLEST_FAMILY = 3
# A family with this many members has enough of its pattern.
_OVERSIZED = 6
_AT_ONCE = 128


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
    # The family is oversized already, and the draft would join it.
    is_fed: bool


@dataclass(frozen=True)
class Neighbours:
    """What the draft has a finding with takes the place of the nearest of its kind."""

    match: Match | None
    rival: Rival | None
    kin: Kin | None

    @property
    def nearest(self) -> Match | Rival | None:
        both: list[Match | Rival] = [each for each in (self.match, self.rival) if each]
        return max(both, key=lambda each: each.comparison.score, default=None)


def neighbours_of(
    corpus: Corpus, drafts: Sequence[Content], judgements: Sequence[Judgement]
) -> tuple[list[Neighbours], live.Nearest]:
    found = live.nearest(corpus, drafts, k=1)
    own = found.drafts
    matches = [next(iter(some), None) for some in found.matches]
    twins = with_sections(fetch(corpus, [each.exercise_id for each in judgements if each.exercise_id]))
    places = {pk: place for place, pk in enumerate(twins, len(drafts))}
    pairs = [(place, places[each.exercise_id]) for place, each in enumerate(judgements) if each.exercise_id in places]
    both, exercises = own + live.texts_of(corpus, list(twins.values()), own.profile), list(twins.values())
    for (place, twin), comparison in zip(pairs, both.compare(pairs), strict=True):
        matches[place] = Match(exercises[twin - len(drafts)], comparison)
    return list(map(Neighbours, matches, _rivals(own, judgements), _kin(own))), found


def _rivals(own: Texts, judgements: Sequence[Judgement]) -> Iterator[Rival | None]:
    for some in slices(len(own.contents), _AT_ONCE):
        rows = range(some.start, some.stop)
        scores = np.tril(cross_scores(own.features.take(rows), own.features), some.start - 1)
        nearest = {place: int(line.argmax()) for place, line in zip(rows, scores, strict=True) if line.any()}
        nearest |= {place: rival for place in rows if (rival := judgements[place].rival) is not None}
        pairs = list(nearest.items())
        rivals = {a: Rival(b, each) for (a, b), each in zip(pairs, own.compare(pairs), strict=True)}
        yield from map(rivals.get, rows)


def _kin(own: Texts) -> Iterator[Kin | None]:
    stored = Family.objects.published().filter(corpus=own.corpus, size__gte=_SMALLEST_FAMILY)
    families = list(stored.only("members", "summary", "section"))
    number_of = {pk: number for number, family in enumerate(families) for pk in family.members}
    index = index_of(own.corpus, own.profile)
    numbers = np.array([number_of.get(pk, -1) for pk in index.exercises.tolist()], int)
    for some in slices(len(own.contents), _AT_ONCE):
        for scores in index.scores(own.features.take(range(some.start, some.stop))) * (numbers >= 0):
            if not scores.any():
                yield None
                continue
            best = scores.argmax()
            members = scores[numbers == numbers[best]]
            # As average linkage would have it.
            is_fed = len(members) >= _OVERSIZED and bool(members.mean() >= own.corpus.threshold)
            yield Kin(families[numbers[best]], int(index.exercises[best]), round(float(scores[best]), 6), is_fed)
