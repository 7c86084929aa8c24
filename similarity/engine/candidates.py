"""Likely neighbours in a large corpus, found through the rarer terms that exercises share."""

from typing import Any

import numpy as np

from .arrays import distinct, offsets_of, owners
from .features import Features, csr
from .terms import ANSWERS, HASH_BITS, STRUCTURE
from .threads import in_threads, slices

# How many entries of posting lists one exercise may read in a pass. A fixed budget keeps the search linear.
BUDGET = [1000, 1000]
# How many candidates a pass proposes beyond the k that are wanted.
SPARE = [6, 6]
_BATCH_ROWS = 2048
_HOME_PENALTY = -4.0


def candidates(features: Features, firsts: np.ndarray, homes: np.ndarray, asked: np.ndarray, k: int) -> np.ndarray:
    """For each asked place in `firsts`, other places in it whose home differs: ascending, padded with -1.

    One pass looks among exercises with the same answers, where even common terms are rare. One looks everywhere.
    """
    table = features if len(firsts) == len(features) else features.take(firsts)
    rows, blocks = owners(table.offsets), table.terms >> HASH_BITS
    answers = np.zeros(len(table), np.int64)
    np.add.at(answers, rows[blocks == ANSWERS], table.terms[blocks == ANSWERS])
    answers &= (1 << HASH_BITS) - 1

    def propose(same_answers: bool) -> np.ndarray:
        kept = (blocks != STRUCTURE) & (blocks != ANSWERS) if same_answers else blocks != STRUCTURE
        terms = table.terms[kept] ^ answers[rows[kept]] if same_answers else table.terms[kept]
        index = _index(rows[kept], terms, table.values[kept], len(table))
        return _best(index, homes, asked, k + SPARE[same_answers], BUDGET[same_answers])

    found = np.sort(np.hstack(list(in_threads(propose, [True, False]))), axis=1)
    found[:, 1:][found[:, 1:] == found[:, :-1]] = -1
    return found


def _index(rows: np.ndarray, terms: np.ndarray, values: np.ndarray, size: int) -> Any:
    """A matrix of the terms that two or more rows have, with the rarest in the first columns."""
    _, columns = distinct(terms)
    frequencies = np.bincount(columns)
    ranks = np.empty(len(frequencies), np.int32)
    ranks[np.argsort(frequencies, kind="stable")] = np.arange(len(frequencies))
    singles = np.count_nonzero(frequencies == 1)
    columns = ranks[columns] - singles
    shared = columns >= 0
    offsets = offsets_of(np.bincount(rows[shared], minlength=size))
    return csr(values[shared], columns[shared], offsets, len(frequencies) - singles).T.tocsr()


def _best(postings: Any, homes: np.ndarray, asked: np.ndarray, count: int, budget: int) -> np.ndarray:
    from scipy import sparse
    from sparse_dot_topn import sp_matmul_topn

    matrix, lengths = postings.T.tocsr(), np.diff(postings.indptr)
    # One more term for each home, which counts heavily against, keeps an exercise's own section out of the best.
    # Copies that span sections have the lowest home and are welcome everywhere.
    _, numbers = np.unique(homes, return_inverse=True)
    at_home = csr(np.ones(len(homes), np.float32), numbers, np.arange(len(homes) + 1), numbers.max() + 1)
    at_home.data[homes < 0] = 0
    at_home.eliminate_zeros()
    postings = sparse.vstack([postings, at_home.T.tocsr()], format="csr")

    found = np.full((len(asked), count), -1, np.int32)
    for batch in slices(len(asked), _BATCH_ROWS):
        queries = matrix[asked[batch]]
        spent = offsets_of(lengths[queries.indices])
        queries.data[spent[1:] - spent[queries.indptr][owners(queries.indptr)] > budget] = 0
        queries.eliminate_zeros()
        queries = sparse.hstack([queries, at_home[asked[batch]] * np.float32(_HOME_PENALTY)], format="csr")
        best = sp_matmul_topn(queries, postings, top_n=count, threshold=0.0)
        places = owners(best.indptr)
        found[batch][places, np.arange(best.nnz) - best.indptr[places]] = best.indices
    return found
