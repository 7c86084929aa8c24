from itertools import permutations

import numpy as np
import pytest

from benchmarks.ordering_floor import floor
from similarity.engine.order.window import closeness, strip_of


@pytest.mark.parametrize(("size", "seed"), [(3, 0), (6, 1), (6, 2), (7, 3), (7, 4)])
def test_the_floor_lies_just_below_the_best_order_of_all(size, seed):
    upper = np.triu(np.random.default_rng(seed).random((size, size)) ** 2, 1)
    scores = upper + upper.T + np.eye(size)
    best = min(closeness(strip_of(scores, np.array(order))) for order in permutations(range(size)))
    assert 0.93 * best < floor(scores, rounds=300) <= best + 1e-9
