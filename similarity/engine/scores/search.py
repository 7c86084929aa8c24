"""Each exercise's nearest exercises in other sections."""

from collections.abc import Sequence

import numpy as np

from similarity.engine.arrays import Rows
from similarity.engine.scores.candidates import candidates
from similarity.engine.scores.features import Features, Products, pair_scores, scan_scores
from similarity.engine.scores.neighbours import best_columns, collapse
from similarity.engine.threads import in_threads, slices

# Up to this many pairs, all are scored.
EXACT_PAIRS = 25_000_000
_SCAN_ROWS = 100
_TILE_CELLS = 2_000_000


def nearest_elsewhere(
    features: Features, groups: Rows, keys: Sequence[str], rows: Rows | None = None, k: int = 2
) -> tuple[np.ndarray, np.ndarray]:
    """For each of `rows` (or all), k rows of other groups and their exact scores, best first, padded with -1 and 0.

    An exercise's exact copy always comes first, and copies of one exercise take only one of the k places.
    """
    groups = np.unique(groups, return_inverse=True)[1]
    rows = np.arange(len(features)) if rows is None else np.asarray(rows, np.int64)
    if not len(rows) or not groups.any():
        return np.full((len(rows), k), -1, np.int32), np.zeros((len(rows), k), np.float32)

    firsts, sets = collapse(keys)
    # A set of copies that spans groups has no home, and has a second row to offer to its first row's group.
    strays = np.flatnonzero(groups != groups[firsts][sets])[::-1]
    seconds, homes = np.full(len(firsts), -1), groups[firsts]
    seconds[sets[strays]] = strays
    homes[seconds >= 0] = -1

    if len(rows) <= _SCAN_ROWS or len(rows) * len(firsts) <= EXACT_PAIRS:
        found = _exactly(features, rows, groups, firsts, sets, homes, k)
    else:
        asked, places = np.unique(sets[rows], return_inverse=True)
        found = candidates(features, firsts, homes, asked, k)[places]

    found = np.column_stack([sets[rows], np.where(found == sets[rows, None], -1, found)])
    others = np.where(groups[firsts[found]] != groups[rows, None], firsts[found], seconds[found])
    others[found < 0] = -1
    askers, ranks = np.nonzero(others >= 0)
    scores = np.zeros(others.shape, np.float32)
    scores[askers, ranks] = np.where(ranks == 0, 1, pair_scores(features, rows[askers], others[askers, ranks]))
    best, values = best_columns(scores, k)
    return np.where(best >= 0, np.take_along_axis(others, best, axis=1), -1).astype(np.int32), values


def _exactly(
    features: Features,
    rows: np.ndarray,
    groups: np.ndarray,
    firsts: np.ndarray,
    sets: np.ndarray,
    homes: np.ndarray,
    k: int,
) -> np.ndarray:
    """The k best sets of copies for each row, besides its own."""

    def best(scores: np.ndarray, some: np.ndarray) -> np.ndarray:
        scores[groups[some, None] == homes] = 0
        scores[np.arange(len(some)), sets[some]] = 0
        return best_columns(scores, k)[0]

    if len(rows) <= _SCAN_ROWS:
        return best(scan_scores(features.take(rows), features).take(firsts, axis=1), rows)
    products = Products(features.matrix[rows], features.matrix[firsts].T.tocsr())
    tiles = slices(len(rows), max(_TILE_CELLS // len(firsts), 16))
    return np.vstack(list(in_threads(lambda tile: best(products.scores(tile), rows[tile]), tiles)))
