"""How well scores rank labelled pairs, and splits that keep a fitted scorer from seeing its own test."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from similarity.engine.arrays import numbered

FOLDS = 5
LATEST_SHARE = 0.3

# The rows to fit on, and the rows to test on.
Fold = tuple[np.ndarray, np.ndarray]


def average_precision(scores: np.ndarray, redundant: np.ndarray) -> float:
    from sklearn.metrics import average_precision_score

    return float(average_precision_score(redundant, scores))


def recall_at(precision: float, scores: np.ndarray, redundant: np.ndarray) -> float:
    """The most recall of any cut that is this precise."""
    from sklearn.metrics import precision_recall_curve

    precisions, recalls, _ = precision_recall_curve(redundant, scores)
    return float(recalls[precisions >= precision].max())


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
    """Each group goes whole to one fold."""
    from sklearn.model_selection import GroupKFold

    count = min(FOLDS, len(np.unique(groups)))
    return list(GroupKFold(count).split(groups, groups=groups)) if count > 1 else []


def time_folds(groups: np.ndarray) -> list[Fold]:
    """Rows are oldest first. The latest are the test, and earlier pairs of their groups are on neither side."""
    latest = np.arange(len(groups)) >= (1 - LATEST_SHARE) * len(groups)
    earlier = ~np.isin(groups, groups[latest])
    return [(np.flatnonzero(earlier), np.flatnonzero(latest))] if earlier.any() and latest.any() else []


def held_out(folds: Sequence[Fold], size: int, fit: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """Each row's score from a fit that did not see it, or NaN. `fit` takes the rows to fit on, and scores all rows."""
    scores = np.full(size, np.nan)
    for training, test in folds:
        scores[test] = fit(training)[test]
    return scores
