"""Sections' published results, for pages. Reading them needs NumPy alone."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import numpy as np
from cachetools import LRUCache
from django.db.models import QuerySet

from corpus.bulk import batches
from corpus.models import Corpus, Section
from similarity.engine.arrays import Rows, unpack
from similarity.engine.language.tags import Tags
from similarity.engine.scores.features import Features, cross_scores
from similarity.engine.scores.sections import SectionScores
from similarity.models import Arrays, Joining, Result

# Pairs this far below the threshold are kept as near misses.
MARGIN = 0.1
CACHE_BYTES = 200_000_000
# What is decoded from the stored bytes, such as an index of the features, takes about as much again.
_GROWTH = 2


@dataclass(frozen=True, eq=False)
class Loaded:
    """Rows are in learner order as it was at `result.version`. It is shared between requests: change nothing."""

    result: Result
    # All read at once, since a newer result may replace this one before a page has finished with it.
    _arrays: Arrays

    @cached_property
    def exercise_ids(self) -> list[int]:
        return unpack(self._arrays.ids)["exercises"].tolist()

    @cached_property
    def revision_ids(self) -> list[int]:
        return unpack(self._arrays.ids)["revisions"].tolist()

    @cached_property
    def row_of(self) -> dict[int, int]:
        """By exercise id."""
        return {pk: row for row, pk in enumerate(self.exercise_ids)}

    @cached_property
    def scores(self) -> SectionScores:
        return SectionScores.from_bytes(self._arrays.scores)

    @cached_property
    def tags(self) -> Tags:
        return Tags.from_bytes(self._arrays.tags)

    @cached_property
    def features(self) -> Features:
        return Features.from_bytes(self._arrays.features)

    def cells(self, rows: Rows, columns: Rows) -> np.ndarray:
        """The score of each of `rows` with each of `columns`."""
        rows, columns = np.asarray(rows, np.int64), np.asarray(columns, np.int64)
        if self.scores.size < 2 or not len(rows) or not len(columns):
            return np.ones((len(rows), len(columns)), np.float32)
        if self.scores.scores is None:
            cells = cross_scores(self.features.take(rows), self.features.take(columns))
        else:
            cells = self.scores.stored_cells(rows, columns)
        cells[np.equal.outer(self.scores.representatives[rows], self.scores.representatives[columns])] = 1
        return cells

    @property
    def weight(self) -> int:
        arrays = self._arrays
        return _GROWTH * sum(map(len, (arrays.ids, arrays.scores, arrays.tags, arrays.features)))


# A section that outweighs the cache is still kept, alone. The time is in the key since a restore uses ids again.
_cache: LRUCache[tuple[int, datetime], Loaded] = LRUCache(CACHE_BYTES, lambda loaded: min(loaded.weight, CACHE_BYTES))
_lock = threading.Lock()


def load(section: Section) -> Loaded | None:
    """The section's last complete result. It is out of date if `result.version` is not the section's."""
    return load_many([section.pk]).get(section.pk)


def load_many(section_ids: Iterable[int]) -> dict[int, Loaded]:
    """By section id, without those that have no result."""
    found: dict[int, Loaded] = {}
    for some in batches(set(section_ids), 500):
        keys = list(Result.objects.filter(section_id__in=some, current=True).values_list("section_id", "pk", "created"))
        with _lock:
            found.update((section, _cache[pk, made]) for section, pk, made in keys if (pk, made) in _cache)
        if missing := [pk for pk, *_ in keys if pk not in found]:
            # By section again, in one query: the result of a moment ago may be gone.
            current = Arrays.objects.filter(result__section_id__in=missing, result__current=True)
            for arrays in current.select_related("result"):
                result = arrays.result
                assert result.section_id is not None
                found[result.section_id] = Loaded(result, arrays)
                with _lock:
                    _cache[result.pk, result.created] = found[result.section_id]
    return found


def listed_from(threshold: float) -> float:
    """Raising the threshold above the default drops no pair, or its estimated recall would rise by that alone."""
    return min(threshold, Corpus().threshold) - MARGIN


def joining_on_show(corpus: Corpus) -> QuerySet[Joining]:
    """The latest corpus-wide families. They stay on show after their result is replaced, until there are new ones."""
    return Joining.objects.filter(result__section=None, result__corpus=corpus).order_by("-pk")[:1]
