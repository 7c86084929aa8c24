"""A whole corpus's features, held in the web process so that a draft is scored against it in milliseconds."""

import threading
from dataclasses import dataclass

import numpy as np
from cachetools import LRUCache

from corpus.bulk import batches
from corpus.models import Corpus, Exercise
from similarity import profiles
from similarity.engine.scores.features import Features, cross_scores, scan_scores, vectorise
from similarity.models import Profile, SectionResult
from similarity.run.corpus_features import CorpusFeatures, read_features
from similarity.run.read import revision_contents
from similarity.run.tag import tag_contents

# About 200 MB for 100,000 sentences.
CACHE_TERMS = 15_000_000
# Exercises that no run has seen yet are scored on the spot, up to this many.
UNANALYSED_LIMIT = 3000
# Changes are kept beside the indexed features until they are this share of the sections.
_REINDEX_SHARE = 1 / 20


@dataclass(frozen=True, eq=False)
class Index:
    """Columns are the rows of `indexed`, then those of `recent`. An exercise of 0 marks one that no longer stands."""

    # The id, version and result of each section that it was made for.
    state: frozenset[tuple[int, int, int | None]]
    indexed: CorpusFeatures
    recent: Features
    exercises: np.ndarray
    sections: np.ndarray
    # How many active exercises it lacks, because a large change is still being analysed.
    unseen: int

    def scores(self, drafts: Features) -> np.ndarray:
        return np.hstack([cross_scores(drafts, self.indexed.features), scan_scores(drafts, self.recent)])


def _weight(index: Index) -> int:
    return min(len(index.indexed.features.terms) + len(index.recent.terms) + 1, CACHE_TERMS)


_cache: LRUCache[tuple[object, ...], Index] = LRUCache(CACHE_TERMS, _weight)
_lock = threading.Lock()


def index_of(corpus: Corpus, profile: Profile) -> Index:
    """The corpus as it is now, whether or not its analysis has caught up."""
    current = SectionResult.objects.current(corpus).filter(profile=profile)
    results = {section: (pk, version) for section, pk, version in current.values_list("section_id", "pk", "version")}
    versions = dict(corpus.sections.order_by().values_list("pk", "version"))
    state = frozenset((pk, version, results[pk][0] if pk in results else None) for pk, version in versions.items())
    key = (profile.pk, profile.created)
    # Held while building, so that requests that arrive together build it once.
    with _lock:
        index = _cache.get(key)
        if index is None or index.state != state:
            fresh = {pk: result for pk, (result, version) in results.items() if versions.get(pk) == version}
            index = _cache[key] = _built(profile, state, fresh, index.indexed if index else None)
    return index


def _built(
    profile: Profile,
    state: frozenset[tuple[int, int, int | None]],
    fresh: dict[int, int],
    indexed: CorpusFeatures | None,
) -> Index:
    result_ids = {result for *_, result in state if result}
    newer = result_ids - set(np.unique(indexed.results).tolist()) if indexed else result_ids
    if indexed is None or len(newer) > _REINDEX_SHARE * len(result_ids):
        indexed, newer = read_features(result_ids), set()
    recent = read_features(newer)
    results, exercises, revisions, sections = (
        np.concatenate([getattr(indexed, name), getattr(recent, name)])
        for name in ("results", "exercises", "revisions", "sections")
    )
    stands = np.isin(results, list(fresh.values()))

    # The other sections' rows count where the same revision is still active, wherever it is now.
    whole = set(np.unique(sections[stands]).tolist())
    active = _active_in([pk for pk, *_ in state if pk not in whole])
    spare = np.flatnonzero(~stands)
    _, rows, places = np.intersect1d(revisions[spare], active[:, 1], return_indices=True)
    stands[spare[rows]], sections[spare[rows]] = True, active[places, 2]
    unanalysed = np.delete(active, places, axis=0)
    unseen = len(unanalysed) if len(unanalysed) > UNANALYSED_LIMIT else 0
    unanalysed = unanalysed[unseen:]
    fitted = profiles.fitted(profile)
    added = vectorise(tag_contents(revision_contents(unanalysed[:, 1].tolist()), fitted.lead_ins), fitted)
    return Index(
        state,
        indexed,
        Features.concat([recent.features, added]),
        np.concatenate([exercises * stands, unanalysed[:, 0]]),
        np.concatenate([sections, unanalysed[:, 2]]),
        unseen,
    )


def _active_in(section_ids: list[int]) -> np.ndarray:
    """The id, revision and section of each."""
    exercises = Exercise.objects.active().values_list("pk", "revision_id", "section_id")
    rows = [row for some in batches(section_ids) for row in exercises.filter(section_id__in=some)]
    return np.array(rows, np.int64).reshape(-1, 3)
