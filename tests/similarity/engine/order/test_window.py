import numpy as np
import pytest

from similarity.engine.order.window import close_pairs, closeness, count_moves, strip_of
from tests.similarity.engine.matrices import grouped


@pytest.mark.parametrize("unused", [np.nan, 0, 1])
def test_closeness_weighs_the_mean_at_each_distance_and_skips_what_is_past_the_end(unused):
    strip = np.full((3, 5), unused, float)
    strip[0, :2], strip[1, 0] = (0.2, 0.8), 0.4
    assert closeness(strip) == pytest.approx(0.5 * 0.3 + 0.25 * 0.8)
    assert close_pairs(strip, 0.5) == 1


@pytest.mark.parametrize(("size", "expected"), [(0, 0), (1, 0), (6, 1), (50, 1)])
def test_closeness_runs_from_no_pairs_to_all_copies(size, expected):
    assert closeness(np.ones((size, 5))) == pytest.approx(expected)


@pytest.mark.parametrize(("groups", "count"), [("abcdea", 1), ("abcdefa", 0), ("aaa", 3)])
def test_pairs_are_close_up_to_five_places_apart(groups, count):
    assert close_pairs(strip_of(grouped(groups), np.arange(len(groups))), 0.5) == count


@pytest.mark.parametrize(("order", "moves"), [([], 0), ([0, 1, 2], 0), ([1, 2, 3, 0], 1), ([3, 2, 1, 0], 3)])
def test_rows_that_only_shift_along_are_not_moves(order, moves):
    assert count_moves(order) == moves
