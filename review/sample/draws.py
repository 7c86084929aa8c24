"""Drawing pairs to label from every band of scores, each with a known chance."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from django.contrib.auth.models import User

from corpus.errors import Refused
from corpus.models import Corpus
from review.decisions.pair_states import PRESENT
from review.sample.estimates import Estimates
from review.sample.judged import judged_under
from review.sample.population import population_of
from similarity import profiles
from similarity.engine.calibration import estimators
from similarity.models import Pair


class Draw(NamedTuple):
    a_id: int
    b_id: int
    # Its chance of being the one drawn from its band.
    chance: float


def draw(
    corpus: Corpus,
    user: User,
    count: int,
    exclude: Iterable[tuple[int, int]] = (),
    held: Sequence[tuple[int, int]] = (),
) -> list[Draw]:
    """Up to `count` pairs that nobody has judged, other than those in `exclude`, to be shown in this order.

    Each person has draws of their own, which stay the same until a verdict arrives: reloading picks no easier pair.
    `held` are the excluded pairs that they are about to judge, whose bands need no other draws in their place.
    """
    try:
        profile = profiles.active(corpus)
    except Refused:
        return []
    judged, population = judged_under(corpus, profile), population_of(corpus, profile)
    exclude = list(exclude)
    rows = np.flatnonzero(population.without([*judged.ruled, *exclude]))
    bands = estimators.BAND_OF_STEP[population.steps[rows]]
    unjudged, draws = np.bincount(bands, minlength=estimators.BANDS), estimators.draws_by_band(judged.labels)
    coming = population.steps[population.without(judged.ruled) & ~population.without(list(held))]
    draws += np.bincount(estimators.BAND_OF_STEP[coming], minlength=estimators.BANDS)
    random = np.random.default_rng([corpus.pk, user.pk, len(judged.ruled), len(exclude)])

    found: list[Draw] = []
    while len(found) < count and unjudged.any():
        picked = []
        for _ in range(min(count - len(found), unjudged.sum())):
            band = estimators.next_band(draws, unjudged, random)
            place = random.choice(np.flatnonzero(bands == band))
            picked.append(Draw(*population.pair(rows[place]), 1 / int(unjudged[band])))
            bands[place] = -1
            unjudged[band] -= 1
            draws[band] += 1
        found += _still_there(picked)
    return found


def lacking(corpus: Corpus) -> int | None:
    """How many more sampled pairs must be judged before the threshold can be measured. None before any analysis."""
    try:
        return Estimates.of(corpus).lacking
    except Refused:
        return None


def _still_there(picked: list[Draw]) -> list[Draw]:
    """An exercise may have been retired or rewritten since the last run."""
    pairs = Pair.objects.published().filter(a_id__in=[one.a_id for one in picked]).filter(PRESENT)
    there = set(pairs.values_list("a_id", "b_id"))
    return [one for one in picked if one[:2] in there]
