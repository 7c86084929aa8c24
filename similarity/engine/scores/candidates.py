"""Likely neighbours in a large corpus, found through the rarer terms that exercises share."""

from importlib.util import find_spec
from typing import Any

import numpy as np

from similarity.engine.arrays import distinct, offsets_of, owners
from similarity.engine.scores.features import Features, csr
from similarity.engine.scores.terms import ANSWERS, HASH_BITS, STRUCTURE
from similarity.engine.threads import in_threads, slices

# For each pass: how many entries of posting lists one exercise may read, which keeps the search linear, and how many
# candidates it gets beyond those that are wanted.
SAME_ANSWERS = (4000, 10)
ANY_ANSWERS = (500, 2)
_SENTENCE_TERMS = 64
_BATCH_ROWS = 4096
_PRODUCT_ROWS = 256
_HOME_PENALTY = np.float32(-4)


def candidates(features: Features, firsts: np.ndarray, homes: np.ndarray, asked: np.ndarray, k: int) -> np.ndarray:
    """For each asked place in `firsts`, places in it with another home, ascending, among -1s. A home of -1 is none.

    One pass looks among exercises with the same answers, where even common terms are rare. One looks everywhere.
    """
    # Passages seldom share all their answers, so the longer the exercises, the more the second pass has to do.
    length = min(max(round(len(features.terms) / len(features) / _SENTENCE_TERMS), 1), 4)
    wider = ANY_ANSWERS[0] * length**2, ANY_ANSWERS[1] * length
    found = []
    for same_answers, (budget, spare) in ((True, SAME_ANSWERS), (False, wider)):
        found.append(_best(_shared_terms(features, firsts, same_answers), homes, asked, k + spare, budget))
    merged = np.sort(np.hstack(found), axis=1)
    merged[:, 1:][merged[:, 1:] == merged[:, :-1]] = -1
    return merged


def _shared_terms(features: Features, firsts: np.ndarray, same_answers: bool) -> Any:
    """A matrix of the terms that two or more of these rows have, with the rarest in the first columns."""

    def searchable(batch: slice) -> Features:
        some = features.take(firsts[batch])
        rows, blocks = owners(some.offsets), some.terms >> HASH_BITS
        kept, terms = blocks != STRUCTURE, some.terms
        if same_answers:
            answers = np.zeros(len(some), np.int64)
            np.add.at(answers, rows[blocks == ANSWERS], terms[blocks == ANSWERS])
            kept, terms = kept & (blocks != ANSWERS), terms ^ (answers % (1 << HASH_BITS))[rows]
        return Features(offsets_of(kept)[some.offsets], terms[kept], some.values[kept])

    table = Features.concat(list(in_threads(searchable, slices(len(firsts), _BATCH_ROWS))))
    _, columns = distinct(table.terms)
    frequencies = np.bincount(columns)
    ranks = np.empty(len(frequencies), np.int32)
    ranks[np.argsort(frequencies, kind="stable")] = np.arange(len(frequencies))
    singles = int(np.count_nonzero(frequencies == 1))
    columns = ranks[columns] - singles
    shared = columns >= 0
    return csr(table.values[shared], columns[shared], offsets_of(shared)[table.offsets], len(frequencies) - singles)


def _best(matrix: Any, homes: np.ndarray, asked: np.ndarray, count: int, budget: int) -> np.ndarray:
    from scipy import sparse

    # One more term for each home, which counts heavily against, keeps an exercise's own section out of the best.
    housed = homes >= 0
    at_home = csr(np.ones(housed.sum(), np.float32), homes[housed], offsets_of(housed), max(homes.max() + 1, 1))
    by_term = matrix.T.tocsr()
    # Transposing twice puts each row's rarest terms first, quicker than sorting does.
    matrix = by_term.T.tocsr()
    postings = sparse.vstack([by_term, at_home.T.tocsr()], format="csr")
    lengths = np.diff(postings.indptr)

    def search(batch: slice) -> np.ndarray:
        queries = matrix[asked[batch]]
        spent = offsets_of(lengths[queries.indices])
        before = spent[:-1] - spent[queries.indptr][owners(queries.indptr)]
        # The rarest term is read whatever it costs, so that no exercise goes without candidates.
        queries.data[(before > 0) & (before + np.diff(spent) > budget)] = 0
        queries.eliminate_zeros()
        queries = sparse.hstack([queries, at_home[asked[batch]] * _HOME_PENALTY], format="csr")
        best = _largest_products(queries, postings, count)
        rows = owners(best.indptr)
        found = np.full((best.shape[0], count), -1, np.int32)
        found[rows, np.arange(len(rows)) - best.indptr[rows]] = best.indices[: len(rows)]
        return found

    return np.vstack(list(in_threads(search, slices(len(asked), _BATCH_ROWS))))


def _largest_products(left: Any, right: Any, count: int) -> Any:
    """The product, with only the largest `count` positive values of each row."""
    from scipy import sparse

    # It is several times quicker, but has no wheel for Linux or Windows on ARM.
    if find_spec("sparse_dot_topn"):
        from sparse_dot_topn import sp_matmul_topn

        return sp_matmul_topn(left, right, top_n=count, threshold=0.0)
    parts = []
    for some in slices(left.shape[0], _PRODUCT_ROWS):
        product = left[some] @ right
        for row in np.split(product.data, product.indptr[1:-1]):
            row[np.argpartition(row, -count)[:-count] if len(row) > count else []] = 0
        product.data[product.data < 0] = 0
        product.eliminate_zeros()
        parts.append(product)
    return sparse.vstack(parts, format="csr")
