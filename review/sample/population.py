"""The pairs that estimates are about: every exercise with its nearest neighbours, and no exact copies."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from cachetools import LRUCache
from django.db.models import BigIntegerField, Count, F, Max, Sum
from django.db.models.functions import Cast

from corpus.bulk import among
from corpus.columns import integers
from corpus.models import Corpus
from similarity.engine.arrays import positions
from similarity.engine.calibration.estimators import steps_of
from similarity.engine.pairs.kinds import Kind
from similarity.models import Pair, Profile, Result

# About 50 MB.
CACHE_PAIRS = 2_000_000
_HIGH = 1 << 32


@dataclass(frozen=True, eq=False)
class Population:
    """Rows ascend by key. It is shared between requests: change nothing."""

    fingerprint: tuple[int, ...]
    # The version of each result that was read, since the one across sections is mended in place.
    versions: dict[int, tuple[int, int]]
    keys: np.ndarray
    steps: np.ndarray
    results: np.ndarray

    def without(self, pairs: Iterable[tuple[int, int]]) -> np.ndarray:
        """A mask of the rows that are none of these pairs."""
        ids = np.sort(np.array(list(pairs), np.int64).reshape(-1, 2), axis=1)
        rows = positions(self.keys, _keys(ids[:, 0], ids[:, 1]))
        mask = np.ones(len(self.keys), bool)
        mask[rows[rows >= 0]] = False
        return mask

    def pair(self, row: int) -> tuple[int, int]:
        return divmod(int(self.keys[row]), _HIGH)


_cache: LRUCache[tuple[object, ...], Population] = LRUCache(
    CACHE_PAIRS, lambda held: min(len(held.keys) + 1, CACHE_PAIRS)
)
_lock = threading.Lock()


def population_of(corpus: Corpus, profile: Profile) -> Population:
    """Held in the process. After an edit, only the results that it replaced are read again."""
    current = Result.objects.filter(corpus=corpus, profile=profile, current=True)
    fingerprint = tuple(current.aggregate(Count("pk"), Max("pk"), Sum("version"), Sum("size")).values())
    key = (profile.pk, profile.created)
    with _lock:
        held = _cache.get(key)
        if held is None or held.fingerprint != fingerprint:
            versions = {pk: (version, size) for pk, version, size in current.values_list("pk", "version", "size")}
            held = _cache[key] = _read(fingerprint, versions, held)
    return held


def _read(fingerprint: tuple[int, ...], versions: dict[int, tuple[int, int]], held: Population | None) -> Population:
    same = [pk for pk, version in versions.items() if held and held.versions.get(pk) == version]
    pairs = Pair.objects.filter(result_id__in=among(versions.keys() - set(same))).exclude(kind=Kind.EXACT)
    # Scores have six decimals. With the quarter, a cast that rounds and one that truncates agree.
    millionths = Cast(F("score") * 1e6 + 0.25, BigIntegerField())
    keys, rest = integers(pairs, _keys(F("a"), F("b")), _keys(F("result"), millionths))
    columns = [keys, steps_of(rest % _HIGH / 1e6), rest // _HIGH]
    if held:
        kept = np.isin(held.results, same)
        before = (held.keys, held.steps, held.results)
        columns = [np.concatenate([old[kept], new]) for old, new in zip(before, columns, strict=True)]
    keys, firsts = np.unique(columns[0], return_index=True)
    return Population(fingerprint, versions, keys, columns[1][firsts], columns[2][firsts])


def _keys(a: Any, b: Any) -> Any:
    """Two numbers as one, in arrays or in a query."""
    return a * _HIGH + b
