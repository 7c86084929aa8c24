"""How well scores rank labelled pairs, and splits that keep a fitted scorer from seeing its own test."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from similarity.engine.arrays import numbered, ratio

FOLDS = 5
LATEST_SHARE = 0.3

# The rows to fit on, and the rows to test on.
Fold = tuple[np.ndarray, np.ndarray]


def average_precision(scores: np.ndarray, redundant: np.ndarray, weights: np.ndarray | None = None) -> float:
    """Equal scores count as one cut. It is 0 without a redundant pair."""
    hits, flagged = _at_each_cut(scores, redundant, weights)
    if not len(hits) or not hits[-1]:
        return 0
    return float(np.diff(hits, prepend=0) @ ratio(hits, flagged) / hits[-1])


def recall_at(precision: float, scores: np.ndarray, redundant: np.ndarray) -> float:
    """The most recall of any cut that is this precise."""
    hits, flagged = _at_each_cut(scores, redundant, None)
    return float(hits[hits >= precision * flagged].max(initial=0) / max(redundant.sum(), 1))


def groups_of(pairs: Sequence[tuple[int, int]], families: Iterable[Sequence[int]]) -> np.ndarray:
    """A number for each pair, which it shares with every pair that an exercise or a family links it to."""
    from scipy.cluster.hierarchy import DisjointSet

    linked = DisjointSet(pk for pair in pairs for pk in pair)
    for members in [*pairs, *families]:
        labelled = [pk for pk in members if pk in linked]
        for pk in labelled[1:]:
            linked.merge(labelled[0], pk)
    return numbered(linked[a] for a, _ in pairs)


def family_folds(groups: np.ndarray) -> list[Fold]:
    """Each group goes whole to the fold that is smallest so far, the largest groups first."""
    sizes, filled = np.bincount(groups), np.zeros(FOLDS, np.int64)
    fold_of = np.zeros(len(sizes), np.int64)
    for group in np.argsort(-sizes, kind="stable"):
        fold_of[group] = filled.argmin()
        filled[fold_of[group]] += sizes[group]
    return _usable([(fold_of[groups] != fold, fold_of[groups] == fold) for fold in range(FOLDS)])


def time_folds(groups: np.ndarray) -> list[Fold]:
    """Rows are oldest first. The latest are the test, and earlier pairs of their groups are on neither side."""
    latest = np.arange(len(groups)) >= (1 - LATEST_SHARE) * len(groups)
    return _usable([(~np.isin(groups, groups[latest]), latest)])


def held_out(folds: Sequence[Fold], size: int, fit: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """Each row's score from a fit that did not see it, or NaN. `fit` takes the rows to fit on, and scores all rows."""
    scores = np.full(size, np.nan)
    for training, test in folds:
        scores[test] = fit(training)[test]
    return scores


def _usable(masks: list[Fold]) -> list[Fold]:
    return [(np.flatnonzero(fit), np.flatnonzero(test)) for fit, test in masks if fit.any() and test.any()]


def _at_each_cut(
    scores: np.ndarray, redundant: np.ndarray, weights: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray]:
    order = np.argsort(-scores)
    counts = np.ones(len(order)) if weights is None else weights[order]
    ends = np.diff(scores[order], append=-np.inf) != 0
    return (counts * redundant[order]).cumsum()[ends], counts.cumsum()[ends]
