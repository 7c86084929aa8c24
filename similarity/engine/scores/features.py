"""Exercises as unit vectors, so that a score is a dot product."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from similarity.engine.arrays import Rows, distinct, join_offsets, owners, pack, positions, ratio, take_runs, unpack
from similarity.engine.language.pipelines import base_language
from similarity.engine.language.scored_text import Asks
from similarity.engine.language.tags import Tags
from similarity.engine.scores.profile import BLOCKS, Profile
from similarity.engine.scores.terms import BATCH_ROWS, HASH_BITS, STRUCTURE, count_terms
from similarity.engine.threads import in_threads, keep_blas_to_one_thread, slices

# Scores are whole millionths. That is all that float32 carries through a sum, and it makes equal pairs tie.
RESOLUTION = 1_000_000
# Unrelated questions are built alike, so where a fact is asked the weights of BLOCKS are scaled by these.
FACT_SCALES = (1, 1, 1 / 3, 1 / 3)
_PAIRS_AT_ONCE = 2048
_DENSE_CELLS = 2_000_000
_DENSE_SHARE = 1 / 40
_FEW_ROWS = 8
_SLOTS = 1 << 18


@dataclass(frozen=True, eq=False)
class Features:
    """Row r has `values[offsets[r]:offsets[r + 1]]` at the same places of `terms`, which ascend within a row."""

    offsets: np.ndarray
    terms: np.ndarray
    values: np.ndarray

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def vocabulary(self) -> tuple[np.ndarray, np.ndarray]:
        """The terms that occur, and each value's place among them."""
        return distinct(self.terms)

    @cached_property
    def matrix(self) -> Any:
        """CSR, with a column for each term that occurs. The columns of two Features differ: use `cross_scores`."""
        terms, columns = self.vocabulary
        return csr(self.values, columns, self.offsets, len(terms))

    @cached_property
    def postings(self) -> Any:
        """The transpose as CSR. It is kept, so a draft is scored against a held corpus by reading only its terms."""
        return self.matrix.T.tocsr()

    def take(self, rows: Rows) -> "Features":
        places, offsets = take_runs(self.offsets, np.asarray(rows, np.int64))
        return Features(offsets, self.terms[places], self.values[places])

    @staticmethod
    def concat(parts: Sequence["Features"]) -> "Features":
        return Features(
            join_offsets([part.offsets for part in parts]),
            np.concatenate([np.zeros(0, np.int64), *(part.terms for part in parts)]),
            np.concatenate([np.zeros(0, np.float32), *(part.values for part in parts)]),
        )

    def to_bytes(self) -> bytes:
        return pack(offsets=self.offsets, terms=self.terms, values=self.values)

    @staticmethod
    def from_bytes(data: bytes | memoryview) -> "Features":
        return Features(**unpack(data))


def vectorise(tags: Tags, profile: Profile) -> Features:
    def batch(rows: slice) -> Features:
        return _vectorised(tags.take(np.arange(rows.start, rows.stop)), profile)

    return Features.concat(list(in_threads(batch, slices(len(tags), BATCH_ROWS))))


def _vectorised(tags: Tags, profile: Profile) -> Features:
    found = count_terms(tags, profile.stock_answers)
    size_of = {language: profile.sizes.get(base_language(language), 1) for language in set(tags.languages)}
    sizes = np.array([size_of[language] for language in tags.languages])[found.rows[found.offsets[:-1]]]
    places = positions(profile.terms, found.terms)
    frequencies = np.ones(len(places))
    frequencies[places >= 0] = profile.frequencies[places[places >= 0]]
    blocks = found.terms >> HASH_BITS
    idf = np.where(blocks == STRUCTURE, 1, 1 + np.log((1 + sizes) / (1 + frequencies)))

    lengths = np.diff(found.offsets)
    # A value is the square root of TF-IDF, so that one rare noun does not outweigh the frame around it.
    # Where a fact is asked the rare words are the point, so their IDF counts in full.
    is_fact, idf = tags.asks >= Asks.FACT, np.repeat(idf, lengths)
    squares = found.counts * idf * np.where(is_fact[found.rows], idf, 1)
    cells = found.rows * len(BLOCKS) + np.repeat(blocks, lengths)
    totals = np.bincount(cells, squares, len(tags) * len(BLOCKS)).reshape(-1, len(BLOCKS))
    # An empty block's weight goes to the others, so a row has unit length whatever it lacks.
    weights = (totals > 0) * np.where(is_fact[:, None], FACT_SCALES, 1) * profile.weights
    shares = ratio(weights, weights.sum(axis=1, keepdims=True))
    values = np.sqrt(squares * ratio(shares, totals).ravel()[cells]).astype(np.float32)
    matrix = csr(values, found.rows, found.offsets, len(tags)).T.tocsr()
    matrix.eliminate_zeros()
    return Features(matrix.indptr.astype(np.int64), found.terms[matrix.indices], matrix.data)


def block_parts(features: Features, a_rows: Rows, b_rows: Rows) -> np.ndarray:
    """What each of BLOCKS adds to the score of each pair."""

    def parts(shared: Any) -> np.ndarray:
        cells = owners(shared.indptr) * len(BLOCKS) + (shared.indices >> HASH_BITS)
        return np.bincount(cells, shared.data, shared.shape[0] * len(BLOCKS)).reshape(-1, len(BLOCKS))

    return np.vstack([np.zeros((0, len(BLOCKS))), *_over_shared_terms(parts, features, a_rows, b_rows)])


def pair_scores(features: Features, a_rows: Rows, b_rows: Rows) -> np.ndarray:
    """A pair that is asked for twice, either way round, is scored once."""

    def totals(shared: Any) -> np.ndarray:
        sums = np.add.reduceat(np.append(shared.data, 0), shared.indptr[:-1], dtype=float)
        return sums * (np.diff(shared.indptr) > 0)

    a, b = np.asarray(a_rows, np.int64), np.asarray(b_rows, np.int64)
    pairs, places = distinct(np.minimum(a, b) * len(features) + np.maximum(a, b))
    scores = np.concatenate([np.zeros(0), *_over_shared_terms(totals, features, *np.divmod(pairs, len(features)))])
    return rounded(scores).astype(np.float32)[places]


def _over_shared_terms(
    add_up: Callable[[Any], np.ndarray], features: Features, a_rows: Rows, b_rows: Rows
) -> Iterator[np.ndarray]:
    """`add_up` gets some pairs at a time, as a matrix of the products of each pair's values."""
    a, b, wide = np.asarray(a_rows, np.int64), np.asarray(b_rows, np.int64), _wide(features)
    return in_threads(lambda some: add_up(wide[a[some]].multiply(wide[b[some]])), slices(len(a), _PAIRS_AT_ONCE))


def cross_scores(left: Features, right: Features) -> np.ndarray:
    """Every row of `left` against every row of `right`. Hold on to a large `right`: it keeps its index."""
    keep_blas_to_one_thread()
    terms, columns = right.vocabulary
    if left is right and len(right) * len(terms) <= _DENSE_CELLS:
        dense = np.zeros((len(right), len(terms)), np.float32)
        dense[owners(right.offsets), columns] = right.values
        return rounded(dense @ dense.T)
    places = positions(terms, left.vocabulary[0])
    shared = np.flatnonzero(places >= 0)
    queries, postings = left.matrix[:, shared], right.postings[places[shared]]
    if len(left) <= _FEW_ROWS:
        return rounded((postings.T @ queries.toarray().T).T)
    return Products(queries, postings).scores(slice(None))


def scan_scores(left: Features, right: Features) -> np.ndarray:
    """`cross_scores` for a few rows against a large `right` that is used once, and so is not worth an index."""
    terms, columns = left.vocabulary
    dense = np.zeros((len(terms) + 1, len(left)), np.float32)
    dense[columns + 1, owners(left.offsets)] = left.values
    # Terms are hashes, so their low bits find nearly all of them in one step.
    slots = np.zeros(_SLOTS, np.int32)
    slots[terms % _SLOTS] = np.arange(len(terms)) + 1
    numbered = np.append(-1, terms)

    def scan(rows: slice) -> np.ndarray:
        offsets = right.offsets[rows.start : rows.stop + 1]
        run = slice(offsets[0], offsets[-1])
        found = slots.take(right.terms[run] & (_SLOTS - 1))
        clashes = np.flatnonzero((found > 0) & (numbered.take(found) != right.terms[run]))
        found[clashes] = positions(terms, right.terms[run][clashes]) + 1
        return csr(right.values[run], found, offsets - offsets[0], len(dense)) @ dense

    return rounded(np.vstack([dense[:0], *in_threads(scan, slices(len(right), _PAIRS_AT_ONCE))]).T)


class Products:
    """The product of two sparse matrices, some rows at a time. Common terms go through BLAS, the rest stay sparse."""

    def __init__(self, left: Any, postings: Any) -> None:
        uses = np.bincount(left.indices, minlength=left.shape[1])
        pairs = uses * np.diff(postings.indptr).astype(np.int64)
        common = (pairs > _DENSE_SHARE**2 * left.shape[0] * postings.shape[1]) & (uses > _FEW_ROWS)
        self._dense = left[:, common].toarray(), postings[common].toarray()
        self._sparse = left[:, ~common], postings[~common]

    def scores(self, rows: slice | np.ndarray) -> np.ndarray:
        scores = self._dense[0][rows] @ self._dense[1]
        scores += (self._sparse[0][rows] @ self._sparse[1]).toarray()
        return rounded(scores)


def rounded(scores: np.ndarray) -> np.ndarray:
    """In place."""
    scores *= RESOLUTION
    np.rint(scores, out=scores)
    scores /= RESOLUTION
    return np.minimum(scores, 1, out=scores)


def _wide(features: Features) -> Any:
    """With a column for every possible term, which only row-by-row operations can afford."""
    return csr(features.values, features.terms, features.offsets, len(BLOCKS) << HASH_BITS)


def csr(values: np.ndarray, columns: np.ndarray, offsets: np.ndarray, width: int) -> Any:
    from scipy.sparse import csr_matrix

    return csr_matrix((values, columns, offsets), shape=(len(offsets) - 1, width))
