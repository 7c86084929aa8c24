"""How many different exercises a section holds, and which of them to keep.

The effective size counts exercises that are alike only once between them. Two exercises overlap by 0 up to a score of
UNRELATED and by 1 from SAME on, with a parabola in between. Each exercise starts with a weight of 1, which is divided,
ROUNDS times over, by the total weight that overlaps it, its own included. The effective size is what the weights then
add up to: 1 for an exercise like no other, 1 for a whole family of near copies. (The rounds climb towards Leinster's
maximum diversity, a smooth count of the most exercises that are all unlike each other.)

Copies are left out first. The rest of the calculation never sees them, so adding one cannot change the result.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

UNRELATED = 0.3
SAME = 0.85
ROUNDS = 32
_COPY = 0.9999
_NEGLIGIBLE = 1e-12


@dataclass(frozen=True, slots=True)
class Selection:
    kept: tuple[int, ...]
    nearest_kept: dict[int, int]  # by dropped row


def overlaps(scores: np.ndarray) -> np.ndarray:
    overlap = scores.astype(np.float32)
    overlap -= UNRELATED
    overlap /= SAME - UNRELATED
    overlap.clip(0, 1, out=overlap)
    overlap *= overlap
    np.fill_diagonal(overlap, 1)
    return overlap


def effective_size(scores: np.ndarray) -> float:
    if len(scores) < 2:
        return float(len(scores))
    overlap = overlaps(_without_copies(np.asarray(scores)))
    weights = np.ones(len(overlap), np.float32)
    for _ in range(ROUNDS):
        weights /= overlap @ weights
        # Weights that fade into subnormal numbers would slow the product down many times.
        np.maximum(weights, _NEGLIGIBLE, out=weights)
    return min(max(float(weights.sum()), 1.0), float(len(weights)))


def most_varied(scores: np.ndarray, keep: int, fixed: Iterable[int] = ()) -> Selection:
    """Keep the `fixed` rows, however many, then always the row least like any kept so far, up to `keep` rows.

    So no dropped exercise is further from the kept ones than the last one chosen was. Ties go to the earlier row.
    """
    if keep < 1:
        raise ValueError(f"At least one exercise must be kept, not {keep}.")
    size = len(scores)
    if not size:
        return Selection((), {})
    starts = sorted(set(fixed)) or [int(scores.sum(axis=1, dtype=np.float64).argmin())]
    likeness = np.full(size, -np.inf)
    nearest = np.zeros(size, np.intp)
    for step in range(min(max(keep, len(starts)), size)):
        row = starts[step] if step < len(starts) else int(likeness.argmin())
        nearest[scores[row] > likeness] = row
        np.maximum(likeness, scores[row], out=likeness)
        likeness[row] = np.inf
    kept = np.isinf(likeness)
    return Selection(
        tuple(np.flatnonzero(kept).tolist()), {row: int(nearest[row]) for row in np.flatnonzero(~kept).tolist()}
    )


def _without_copies(scores: np.ndarray) -> np.ndarray:
    copies = scores >= _COPY
    np.fill_diagonal(copies, True)
    first = copies.argmax(axis=1) == np.arange(len(scores))
    return scores if first.all() else scores[first][:, first]
