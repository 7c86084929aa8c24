"""A closeness that no order of a section can go below, which shows how much a better search could still gain.

Five blanks close the section into a ring. An order is then a stack of matrices: `stack[d]` has 1/2 where one exercise
stands d places after the other, and 1/2 where it stands d places before. The Fourier transform of such a stack along d
is positive semidefinite, as in de Klerk, Pasechnik and Sotirov's relaxation of the travelling salesman (2008). So a
stack of `prices` from the dual cone never charges an order less than nothing, and giving each pair its cheapest
distance at cost less price is a lower bound. Any such prices are valid. The rounds (ADMM) only look for good ones.
"""

from itertools import permutations

import numpy as np

from similarity.engine.order.window import REACH, closeness, pair_weights, strip_of

# The work grows with the fourth power of the size.
LARGEST = 60
ROUNDS = 800
_STEP = 0.05
_BARRED = 1e6


def floor(scores: np.ndarray, rounds: int = ROUNDS) -> float:
    size = len(scores)
    if size <= REACH:
        return min(closeness(strip_of(scores, np.array(order))) for order in permutations(range(size)))
    costs, barred = _costs(scores), _barred(size)
    in_cone, prices = np.zeros_like(costs), np.zeros_like(costs)
    best = 0.0
    for _ in range(rounds):
        wanted = _as_shares(in_cone - (costs - prices) / _STEP - barred) - prices / _STEP
        in_cone = _nearest_in_cone(wanted)
        prices = _STEP * (in_cone - wanted)
        best = max(best, float((costs - prices + barred).min(axis=0).sum()))
    return best / size


def _costs(scores: np.ndarray) -> np.ndarray:
    weights = np.zeros(len(scores) + REACH)
    weights[1 : REACH + 1] = weights[: -REACH - 1 : -1] = pair_weights(len(scores)) / 2
    return weights[:, None, None] * np.pad(scores.astype(float), (0, REACH))


def _barred(size: int) -> np.ndarray:
    """Only an exercise and itself are 0 apart, and the blanks stand in a row."""
    ring = size + REACH
    a, b = np.indices((ring, ring))
    distances = np.minimum(np.arange(ring), ring - np.arange(ring))[:, None, None]
    is_fixed = (a == b) | ((a >= size) & (b >= size))
    return _BARRED * np.where(is_fixed, distances != abs(a - b), distances == 0)


def _as_shares(stack: np.ndarray) -> np.ndarray:
    """The nearest stack in which each pair's entries are 0 or more and sum to 1."""
    means = (np.cumsum(-np.sort(-stack, axis=0), axis=0) - 1) / np.arange(1, len(stack) + 1)[:, None, None]
    return np.maximum(stack - means.max(axis=0), 0)


def _nearest_in_cone(stack: np.ndarray) -> np.ndarray:
    """Past the first, each transformed matrix is positive semidefinite, and its rows sum to 0."""
    waves = np.fft.rfft(stack, axis=0).real
    centring = np.eye(len(stack)) - 1 / len(stack)
    values, vectors = np.linalg.eigh(centring @ waves[1:] @ centring)
    waves[1:] = vectors * np.maximum(values, 0)[:, None] @ vectors.mT
    return np.fft.irfft(waves, len(stack), axis=0)
