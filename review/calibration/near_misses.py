"""The pairs just under the threshold, and the scores that drafts got on either side of it."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet

from corpus.bulk import among
from corpus.models import Corpus
from review.decisions.lookup import with_texts
from review.decisions.pair_states import PairState, in_state
from review.models import Screened
from similarity.models import Pair, Profile

# Recent drafts say what screening does now, and keep the page quick.
LATEST_DRAFTS = 2000
# The page goes through so many pairs. A very large corpus has a hundred thousand near misses.
NEAREST = 2000
_ORDER = "-score", "pk"


def near_misses(corpus: Corpus, within: float, section: int | None = None) -> QuerySet[Pair, Any]:
    """The ids of unjudged pairs, the nearest miss first."""
    return _unjudged(_under_threshold(corpus, within, section))


def nearest(corpus: Corpus, within: float, section: int | None = None) -> tuple[list[int], bool]:
    """The first of the near misses, and whether there may be more."""
    ids = list(_under_threshold(corpus, within, section).values_list("pk", flat=True)[: NEAREST + 1])
    return list(_unjudged(Pair.objects.filter(pk__in=among(ids[:NEAREST])))), len(ids) > NEAREST


def _under_threshold(corpus: Corpus, within: float, section: int | None) -> QuerySet[Pair]:
    pairs = Pair.objects.published().filter(Q(section_id=section) if section else Q(), corpus=corpus)
    return pairs.filter(score__gte=round(corpus.threshold - within, 6), score__lt=corpus.threshold).order_by(*_ORDER)


def _unjudged(pairs: QuerySet[Pair]) -> QuerySet[Pair, Any]:
    return in_state(pairs, PairState.LOW).order_by(*_ORDER).values_list("pk", flat=True)


def with_distances(corpus: Corpus, ids: Iterable[int]) -> list[Any]:
    """One page of them as pairs, each with how far it `missed_by`."""
    pairs = with_texts(Pair.objects.filter(pk__in=list(ids)).order_by(*_ORDER))
    for pair in pairs:
        vars(pair)["missed_by"] = round(corpus.threshold - pair.score, 6)
    return pairs


def draft_scores(corpus: Corpus, profile: Profile) -> list[float]:
    drafts = Screened.objects.filter(corpus=corpus, profile_number=profile.number).order_by("-pk")
    return list(drafts.values_list("score", flat=True)[:LATEST_DRAFTS])
