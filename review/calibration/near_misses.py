"""The pairs just under the threshold, and the scores that drafts got on either side of it."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from corpus.models import Corpus
from review.decisions.lookup import with_texts
from review.decisions.pair_states import PairState, in_state
from review.models import Screened
from similarity.models import Pair, Profile

# Recent drafts say what screening does now, and keep the page quick.
LATEST_DRAFTS = 2000


def near_misses(corpus: Corpus, within: float, section: int | None = None) -> QuerySet[Pair, Any]:
    """The ids of unjudged pairs, the nearest miss first."""
    pairs = in_state(Pair.objects.published().filter(corpus=corpus), PairState.LOW)
    pairs = pairs.filter(score__gte=round(corpus.threshold - within, 6), score__lt=corpus.threshold)
    if section:
        pairs = pairs.filter(section_id=section)
    return pairs.order_by("-score", "pk").values_list("pk", flat=True)


def with_distances(corpus: Corpus, ids: Iterable[int]) -> list[Any]:
    """One page of them as pairs, each with how far it `missed_by`."""
    pairs = with_texts(Pair.objects.filter(pk__in=list(ids)).order_by("-score", "pk"))
    for pair in pairs:
        vars(pair)["missed_by"] = round(corpus.threshold - pair.score, 6)
    return pairs


def draft_scores(corpus: Corpus, profile: Profile) -> list[float]:
    drafts = Screened.objects.filter(corpus=corpus, profile_number=profile.number).order_by("-pk")
    return list(drafts.values_list("score", flat=True)[:LATEST_DRAFTS])
