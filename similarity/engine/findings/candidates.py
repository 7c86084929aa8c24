"""Which statements are worth comparing: those that share rare words or word pairs, or all but one of their words."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy import sparse

from similarity.engine.arrays import offsets_of, owners, run_starts
from similarity.engine.findings.table import ASKED, Table
from similarity.engine.findings.vocabulary import Vocabulary
from similarity.engine.threads import slices, threaded

# A feature that more statements have is passed over, so that the work grows only as the bank does.
_MOST_SHARERS = 100
_NEIGHBOURS = 12
# In a bank of more statements than this few words are rare, so the search reaches further, up to so many times.
_LARGE, _MOST_REACH = 100_000, 3
_LEAST_SHARE = 0.05
_SHORT_STATEMENT = 12
# So many of a short statement's rarest words are paired with each other, as words that stand side by side are.
_RAREST = 5
_ROWS_AT_ONCE = 4000
# Enough for the features of so many rows, however long.
_LEAST_PLACE_BITS = 27
_PAIRS_AT_ONCE = 20_000

_WORD, _PAIR, _ANSWER, _WITH_ANSWER, _ALL_BUT_ONE = 1.0, 0.7, 2.0, 0.6, 4.0


class Index:
    def __init__(self, table: Table) -> None:
        self.table = table
        reach = min(max(len(table) / _LARGE, 1) ** 0.5, _MOST_REACH)
        most = self._most_sharers = round(_MOST_SHARERS * reach)
        self._most_neighbours = round(_NEIGHBOURS * (1 + reach) / 2)
        rows, features, weights = _features(table, slice(0, len(table)))
        self._place_bits = np.uint64(max(len(features).bit_length(), _LEAST_PLACE_BITS))
        rows, features, weights = self._sorted(rows, features, weights)
        firsts = run_starts(features)
        self._features, counts = features[firsts], np.diff(firsts, append=len(features))
        self._rarity = np.where(counts > most, 0, np.log(2 * most / counts)).astype(np.float32)
        # However many share all but one word, each is still compared with the first of them.
        self._rarity[(counts > most) & (weights[firsts] == _ALL_BUT_ONE)] = 1
        read = np.where(self._rarity > 0, counts.clip(max=most), 0)
        offsets = offsets_of(read).astype(np.int32)
        rows = rows[np.repeat(firsts - offsets[:-1], read) + np.arange(offsets[-1])]
        self._postings = sparse.csr_array((np.ones(len(rows), np.float32), rows, offsets), (len(counts), len(table)))
        self._postings.sum_duplicates()
        self._postings.data[:] = 1

    def pairs(self, table: Table) -> list[tuple[np.ndarray, np.ndarray]]:
        """Batches of the table's rows, and beside each a row of the index that has much of it. No pair comes twice."""
        batches = slices(len(table) if len(self._features) else 0, _ROWS_AT_ONCE)
        found = [
            (np.minimum(a, b) << 32) + np.maximum(a, b) if table is self.table else (a << 32) + b
            for a, b in threaded(partial(self._neighbours, table), batches)
        ]
        pairs = np.sort(np.concatenate([np.zeros(0, dtype=np.int64), *found]))
        pairs = pairs[run_starts(pairs)]
        return [(pairs[some] >> 32, pairs[some] & 0xFFFFFFFF) for some in slices(len(pairs), _PAIRS_AT_ONCE)]

    def _neighbours(self, table: Table, some: slice) -> tuple[np.ndarray, np.ndarray]:
        found = self._shares(table, some) @ self._postings
        enough = np.flatnonzero(found.data >= _LEAST_SHARE)
        rows = owners(found.indptr)[enough]
        order = np.argsort(rows + 1 / (1.0 + found.data[enough].astype(float)), kind="stable")
        best = order[_ranks(rows) <= self._most_neighbours]
        return rows[best] + some.start, found.indices[enough[best]].astype(np.int64)

    def _shares(self, table: Table, some: slice) -> sparse.csr_array:
        """How much of each of these rows each feature of the index is."""
        rows, features, weights = self._sorted(*_features(table, some))
        columns = np.searchsorted(self._features, features).clip(max=len(self._features) - 1)
        known = self._features[columns] == features
        values = weights * np.where(known, self._rarity[columns], np.log(2 * self._most_sharers))
        totals = np.bincount(rows, np.where(weights == _ALL_BUT_ONE, 0, values))
        values = (values / np.maximum(totals, 1)[rows]).astype(np.float32)
        known &= values > 0
        # As narrow as the index's own, or SciPy would widen all of those for each product.
        places = rows[known], columns[known].astype(np.int32)
        return sparse.csr_array((values[known], places), (some.stop - some.start, len(self._features)))

    def _sorted(self, rows: np.ndarray, features: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, ...]:
        """By feature. Each hash gives its last bits up to its place, since `sort` is far quicker than `argsort`."""
        bits = self._place_bits
        keys = np.sort(features >> bits << bits | np.arange(len(features), dtype=np.uint64))
        order = (keys & (np.uint64(1) << bits) - np.uint64(1)).astype(np.int64)
        return rows[order], keys >> bits, weights[order]


def _features(table: Table, some: slice) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each feature of each of these rows: the row among them, the feature's hash and the weight of its kind."""
    offsets = table.offsets[some.start : some.stop + 1]
    lengths = np.diff(offsets)
    rows = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    words = _scrambled(table.stems[offsets[0] : offsets[-1]])
    is_short = lengths <= _SHORT_STATEMENT
    follows = np.flatnonzero(rows[1:] == rows[:-1])
    sums = _sums(words, offsets - offsets[0])
    short = np.flatnonzero((is_short & (lengths > 2))[rows])
    marks = table.marks[some]
    answers = _sums(_scrambled(marks.indices) * (marks.data & ASKED > 0), marks.indptr)
    answered = np.flatnonzero(answers)
    kinds = (
        (rows, words, _WORD),
        (rows[follows], words[follows] * np.uint64(3) + words[follows + 1], _PAIR),
        *((own, pairs, _PAIR) for own, pairs in _rare_pairs(marks, table.vocabulary, is_short)),
        (answered, ~answers[answered], _ANSWER),
        (rows[short], words[short] * np.uint64(5) + answers[rows[short]], _WITH_ANSWER),
        (np.arange(len(lengths)), sums + np.uint64(1), _ALL_BUT_ONE),
        (rows[short], sums[rows[short]] - words[short] + np.uint64(1), _ALL_BUT_ONE),
    )
    return (
        np.concatenate([own for own, _, _ in kinds], dtype=np.int32),
        np.concatenate([features for _, features, _ in kinds]),
        np.concatenate([np.full(len(own), weight, dtype=np.float32) for own, _, weight in kinds]),
    )


def _rare_pairs(
    marks: sparse.csr_array, vocabulary: Vocabulary, wanted: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Rows, each beside a hash of two of its rarest stems, wherever those stand."""
    rows = owners(marks.indptr).astype(np.int32)
    by_rarity = np.argsort(2.0 * rows - vocabulary.of(marks.indices)[0], kind="stable")
    rarest = by_rarity[(_ranks(rows) < _RAREST) & wanted[rows]]
    rows, stems = rows[rarest], _scrambled(marks.indices[rarest])
    for apart in range(1, _RAREST):
        firsts = np.flatnonzero(rows[apart:] == rows[:-apart])
        yield rows[firsts], (stems[firsts] + stems[firsts + apart]) * np.uint64(7)


def _scrambled(numbers: np.ndarray) -> np.ndarray:
    values = (numbers.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    values = (values ^ (values >> np.uint64(31))) * np.uint64(0xBF58476D1CE4E5B9)
    return values ^ (values >> np.uint64(29))


def _sums(values: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    running = np.concatenate([np.zeros(1, dtype=np.uint64), np.cumsum(values, dtype=np.uint64)])
    return running[offsets[1:]] - running[offsets[:-1]]


def _ranks(groups: np.ndarray) -> np.ndarray:
    """Each value's place among its equals, in a sorted array."""
    places = np.arange(len(groups))
    return places - np.maximum.accumulate(np.where(np.diff(groups, prepend=-1) != 0, places, 0))
