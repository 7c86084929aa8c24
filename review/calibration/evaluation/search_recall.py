"""How much the search across sections finds, and how long matching a draft takes. Neither needs labels."""

import time
from typing import Any

import numpy as np

from corpus.bulk import among
from corpus.models import Corpus, Exercise
from similarity import live
from similarity.engine.arrays import plain
from similarity.engine.scores.features import scan_scores
from similarity.engine.threads import slices
from similarity.models import Pair, Result
from similarity.runs import across_is_fresh

SEARCHED = 400
TIMED = 60
_AT_ONCE = 50
# Sums taken in another order can differ in the last place.
_ROUNDING = 2e-6


def candidate_recall(corpus: Corpus) -> dict[str, Any] | None:
    """Of sampled exercises that exact search matches in another section, those whose stored match is as close.

    None while the pass across sections is out of date.
    """
    if not across_is_fresh(corpus):
        return None
    current = Result.objects.filter(corpus=corpus, current=True)
    pool = live.read_features(current.exclude(section=None).values_list("pk", flat=True))
    rows = np.random.default_rng(0).permutation(np.flatnonzero(~pool.is_copy))[:SEARCHED]
    exact = np.zeros(len(rows))
    for some in slices(len(rows), _AT_ONCE):
        scores = scan_scores(pool.features.take(rows[some]), pool.features)
        exact[some] = plain((scores * (pool.sections[rows[some], None] != pool.sections)).max(axis=1))

    best = dict.fromkeys(pool.exercises[rows].tolist(), 0.0)
    for side in ("a_id", "b_id"):
        pairs = Pair.objects.published().filter(section=None, **{f"{side}__in": among(best)})
        for pk, score in pairs.values_list(side, "score"):
            best[pk] = max(best[pk], score)
    matched = exact >= corpus.threshold
    found = int((matched & (np.array(list(best.values())) >= exact - _ROUNDING)).sum())
    recall = found / int(matched.sum()) if matched.any() else None
    return {"sampled": len(rows), "matched": int(matched.sum()), "found": found, "recall": recall}


def matching_time(corpus: Corpus) -> dict[str, Any] | None:
    """Sampled exercises, each tagged and matched against the whole corpus as a draft would be."""
    ids = list(Exercise.objects.active().filter(corpus=corpus).order_by("pk").values_list("pk", flat=True))
    chosen = np.random.default_rng(0).permutation(ids)[:TIMED].tolist()
    if not (drafts := list(Exercise.objects.filter(pk__in=chosen).select_related("revision"))):
        return None
    # The first draft in a language loads its pipeline, and the very first the index.
    for draft in {draft.content.language: draft for draft in drafts}.values():
        live.nearest(corpus, [draft.content])
    times = []
    for draft in drafts:
        start = time.perf_counter()
        live.nearest(corpus, [draft.content], exclude=[draft.pk])
        times.append(1000 * (time.perf_counter() - start))
    median, slow = np.percentile(times, [50, 95]).round(1).tolist()
    return {"drafts": len(drafts), "median_ms": median, "p95_ms": slow}
