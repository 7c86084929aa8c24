"""How many different exercises a section holds.

The effective size counts exercises that are alike only once between them. Two exercises overlap by 0 up to a score of
UNRELATED and by 1 from SAME on, with a parabola in between. Each exercise starts with a weight of 1, which is divided,
ROUNDS times over, by the total weight that overlaps it, its own included. The effective size is what the weights then
add up to: 1 for an exercise like no other, 1 for a whole family of near copies. (The rounds climb towards Leinster's
maximum diversity, a smooth count of the most exercises that are all unlike each other.)

Copies are left out first. The rest of the calculation never sees them, so adding one cannot change the result.
"""

import numpy as np

UNRELATED = 0.3
SAME = 0.85
ROUNDS = 32
_COPY = 0.9999
_NEGLIGIBLE = 1e-12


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


def _without_copies(scores: np.ndarray) -> np.ndarray:
    copies = scores >= _COPY
    np.fill_diagonal(copies, True)
    first = copies.argmax(axis=1) == np.arange(len(scores))
    return scores if first.all() else scores[first][:, first]
