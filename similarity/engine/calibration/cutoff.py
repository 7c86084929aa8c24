"""Where the threshold belongs: how far true and false matches lie apart, and the cut for a target precision."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from similarity.engine.calibration.estimators import Labels, Point, steps_of

# A cut needs this many judged pairs at or above it, or a handful of lucky ones would recommend it.
LEAST_ABOVE = 10
_ROUNDING = 1e-5


@dataclass(frozen=True, slots=True)
class Margin:
    """The places of the two pairs among the labels. A negative width means that true and false matches overlap."""

    weakest_true: int
    strongest_false: int
    width: float
    # The number of judged pairs from the one to the other, where they overlap.
    overlapping: int

    @property
    def is_clean(self) -> bool:
        return self.width > 0


def margin_of(scores: np.ndarray, redundant: np.ndarray) -> Margin | None:
    """None until there are both true and false matches."""
    if redundant.all() or not redundant.any():
        return None
    weakest = int(np.where(redundant, scores, np.inf).argmin())
    strongest = int(np.where(redundant, -np.inf, scores).argmax())
    overlapping = (scores >= scores[weakest]) & (scores <= scores[strongest])
    return Margin(weakest, strongest, round(float(scores[weakest] - scores[strongest]), 6), int(overlapping.sum()))


def recommend(curve: Sequence[Point], labels: Labels, target: float) -> Point | None:
    """Of the cuts that reach the target precision, one with the most recall, and then the most precision.

    Where several are as good, it is the middle one, which leaves the most room on both sides.
    """
    steps = steps_of(labels.scores)
    reaching = [
        (point, point.recall.value, point.precision.value)
        for step, point in enumerate(curve)
        if step and point.precision and point.recall
        if point.precision.value >= target and (steps >= step).sum() >= LEAST_ABOVE
    ]
    if not reaching:
        return None
    most_recall = max(recall for _, recall, _ in reaching)
    fullest = [(point, precision) for point, recall, precision in reaching if recall >= most_recall - _ROUNDING]
    most_precision = max(precision for _, precision in fullest)
    best = [point for point, precision in fullest if precision >= most_precision - _ROUNDING]
    return best[len(best) // 2]
