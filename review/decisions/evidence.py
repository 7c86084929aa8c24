"""Whether the pairs that a threshold was measured on still fall on their side of it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from django.db.models import F

from corpus.bulk import among
from corpus.models import Corpus, Exercise
from review.models import COUNTS_AS_REDUNDANT, Consensus, Evidence, Label
from similarity.engine.arrays import plain
from similarity.engine.language.tags import Tags
from similarity.engine.scores import profile as engine
from similarity.engine.scores.features import pair_scores, vectorise
from similarity.live import tag_contents
from similarity.models import Profile

# Any refit moves scores a little, so a new profile may carry a pair this far over the line.
SLACK = 0.02


class JudgedPair(NamedTuple):
    a_id: int
    b_id: int
    digest_a: str
    digest_b: str
    redundant: bool
    score: float
    # The first verdict on these texts. Evidence keeps only the fields before it.
    verdict_id: int = 0


class Break(NamedTuple):
    a_id: int
    b_id: int
    redundant: bool
    pinned_score: float
    score: float


def standing(corpus: Corpus) -> Evidence | None:
    return Evidence.objects.filter(corpus=corpus, stands=True).defer("pairs").last()


def measured(corpus: Corpus) -> Evidence | None:
    """The evidence for the threshold in use, if that was measured."""
    found = Evidence.objects.filter(corpus=corpus, stands=True, overruled=False, threshold=F("corpus__threshold"))
    return found.defer("pairs").last()


def pinned(evidence: Evidence) -> list[JudgedPair]:
    """A pair is let go once either text has changed, or its verdicts say something else."""
    consensus = Consensus.standing(evidence.corpus_id).exclude(label=Label.UNSURE)
    rows = consensus.values_list("a_id", "b_id", "digest_a", "digest_b", "label")
    ruled = {(*texts, label in COUNTS_AS_REDUNDANT) for *texts, label in rows}
    return [JudgedPair(*pair) for pair in evidence.pairs if tuple(pair[:5]) in ruled]


def breaks(pairs: Sequence[JudgedPair], scores: Sequence[float], threshold: float) -> list[Break]:
    """The pairs that these scores put on the wrong side of this threshold, the worst first."""
    found = [
        Break(pair.a_id, pair.b_id, pair.redundant, pair.score, score)
        for pair, score in zip(pairs, scores, strict=True)
        if (score >= threshold) != pair.redundant
        and ((pair.score >= threshold) != pair.redundant or abs(score - threshold) > SLACK)
    ]
    return sorted(found, key=lambda one: -abs(one.score - threshold))


def breaks_under(evidence: Evidence, fit: engine.Profile, known: Tags) -> list[Break]:
    """What a fit that is not in use would break. Texts among the `known` need no tagging."""
    if not (pairs := pinned(evidence)):
        return []
    ids, rows = np.unique([pair[:2] for pair in pairs], return_inverse=True)
    exercises = Exercise.everything.filter(pk__in=among(ids.tolist())).select_related("revision").order_by("pk")
    features = vectorise(tag_contents([one.content for one in exercises], fit.lead_ins, known), fit)
    return breaks(pairs, plain(pair_scores(features, *rows.reshape(-1, 2).T)).tolist(), evidence.threshold)


class RefitCheck:
    """A run asks this before it adopts a refit. Only a measured threshold holds one back."""

    def __init__(self, corpus: Corpus, fit: engine.Profile, known: Tags) -> None:
        evidence = measured(corpus)
        self._breaks = breaks_under(evidence, fit, known) if evidence else []

    def holds_back(self, profile: Profile) -> bool:
        """Leave the refit to the owner if it breaks any pair. Either way it replaces one that was waiting."""
        evidence = Evidence.objects.filter(corpus_id=profile.corpus_id)
        evidence.exclude(held=None).update(held=None, held_breaks=[])
        in_use = evidence.filter(stands=True, overruled=False)
        return bool(self._breaks and in_use.update(held=profile, held_breaks=self._breaks))


def is_measured(corpus: Corpus) -> bool:
    """Whether the threshold in use was recommended from labels, and has not been overruled since."""
    return measured(corpus) is not None
