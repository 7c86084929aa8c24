"""Fitting the weights of the score's blocks to labels, and testing them on labels that the fit did not see."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from similarity.engine.arrays import ratio
from similarity.engine.calibration.metrics import Fold
from similarity.engine.scores.features import Features, block_parts
from similarity.engine.scores.profile import BLOCKS

LEAST_OF_EACH = 25
LEAST_GAIN = 0.01
LEAST_WINS = 0.95
# Weights are twentieths, and none is 0: a block that these labels do not need may still tell other pairs apart.
_PARTS = 20
_GRID = np.array([row for row in product(range(1, _PARTS), repeat=len(BLOCKS)) if sum(row) == _PARTS]) / _PARTS
# The fit is the mean of this many of the best, since the single best is mostly luck.
_BEST = 20
_RESAMPLES = 400


@dataclass(frozen=True, eq=False)
class Cosines:
    """Each pair's cosine in each block, and which blocks each of its two exercises has."""

    values: np.ndarray
    in_a: np.ndarray
    in_b: np.ndarray

    @staticmethod
    def of(features: Features, a: np.ndarray, b: np.ndarray) -> "Cosines":
        rows = np.arange(len(features))
        shares = block_parts(features, rows, rows)
        return Cosines(ratio(block_parts(features, a, b), np.sqrt(shares[a] * shares[b])), shares[a] > 0, shares[b] > 0)

    def scores(self, weights: np.ndarray) -> np.ndarray:
        """As a profile with these weights would give them. With several sets of weights, a row for each."""
        return ratio(weights @ self.values.T, np.sqrt((weights @ self.in_a.T) * (weights @ self.in_b.T))).round(6)


@dataclass(frozen=True, slots=True)
class Trial:
    """`weights` are fitted on all the labels. The rest is on held-out ones: average precision, as a mean of folds."""

    weights: dict[str, float]
    tested: int
    present: float
    fitted: float
    # The share of resamples of the held-out families in which the fitted weights come out ahead.
    wins: float

    @property
    def is_better(self) -> bool:
        return self.fitted - self.present >= LEAST_GAIN and self.wins >= LEAST_WINS


def try_weights(
    cosines: Cosines, redundant: np.ndarray, groups: np.ndarray, folds: Sequence[Fold], present: Sequence[float]
) -> Trial | None:
    """None with too few labels of either kind, or where no split has both kinds on both sides."""
    folds = [fold for fold in folds if all(0 < redundant[rows].sum() < len(rows) for rows in fold)]
    if min(redundant.sum(), (~redundant).sum()) < LEAST_OF_EACH or not folds:
        return None
    on_grid = cosines.scores(_GRID)

    def fit(rows: np.ndarray) -> np.ndarray:
        results = np.array([quick_average_precision(scores[rows], redundant[rows]) for scores in on_grid])
        nearest_first = np.abs(_GRID - present).sum(axis=1)
        return _GRID[np.lexsort((nearest_first, -results.round(9)))[:_BEST]].mean(axis=0)

    before = cosines.scores(np.array(present))
    tests = [(test, cosines.scores(fit(training))) for training, test in folds]

    def both(weights: np.ndarray) -> np.ndarray:
        results = [
            [quick_average_precision(scores[test], redundant[test], weights[test]) for scores in (before, after)]
            for test, after in tests
        ]
        return np.mean(results, axis=0)

    random = np.random.default_rng(0)
    resampled = np.array([both(random.exponential(size=groups.max() + 1)[groups]) for _ in range(_RESAMPLES)])
    old, new = both(np.ones(len(groups))).tolist()
    weights = dict(zip(BLOCKS, fit(np.arange(len(groups))).round(2).tolist(), strict=True))
    wins = float((resampled[:, 1] > resampled[:, 0]).mean())
    return Trial(weights, sum(len(test) for test, _ in tests), old, new, wins)


def quick_average_precision(scores: np.ndarray, redundant: np.ndarray, weights: np.ndarray | None = None) -> float:
    """scikit-learn's figure without its checks of the input, which would be most of a trial's 10,000 calls."""
    order = np.argsort(-scores)
    counts = np.ones(len(order)) if weights is None else weights[order]
    ends = np.diff(scores[order], append=-np.inf) != 0
    hits, flagged = (counts * redundant[order]).cumsum()[ends], counts.cumsum()[ends]
    return float(np.diff(hits, prepend=0) @ ratio(hits, flagged) / hits[-1])
