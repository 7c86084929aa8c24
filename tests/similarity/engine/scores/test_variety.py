import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from similarity.engine.scores.variety import effective_size
from tests.similarity.engine.demo import demo_sections
from tests.similarity.engine.matrices import cosines, grouped, picked

seeded = settings(derandomize=True, deadline=None, max_examples=50)


@pytest.mark.parametrize("size", [0, 1, 2, 40, 500])
def test_unrelated_exercises_all_count(size):
    assert effective_size(grouped(range(size), between=0.3)) == pytest.approx(size)


def test_copies_count_once():
    assert effective_size(np.ones((300, 300))) == 1


def test_a_family_of_near_copies_counts_once_and_a_looser_one_for_more():
    assert effective_size(grouped("aaaaabc", within=0.9)) == pytest.approx(3)
    assert 4 < effective_size(grouped("aaaaabc", within=0.55)) < 6


def test_an_exercise_that_resembles_several_does_not_lower_their_count():
    scores = grouped("abcde")
    scores[0, 1:] = scores[1:, 0] = 0.7
    assert effective_size(scores) == pytest.approx(4, abs=0.01)


@seeded
@given(st.integers(1, 30), st.integers(0, 999), st.lists(st.integers(0, 29), max_size=10))
def test_neither_copies_nor_the_order_of_rows_change_it(size, seed, copied):
    scores = cosines(size, seed)
    rows = np.random.default_rng(seed).permutation([*range(size), *(row % size for row in copied)])
    assert effective_size(picked(scores, rows)) == pytest.approx(effective_size(scores), rel=1e-5)


@pytest.mark.parametrize("prefix", ["perf", "modal", "dat"])
def test_it_falls_when_a_copy_replaces_a_distinct_exercise(prefix):
    scores = demo_sections()[prefix].scores
    distinct = np.flatnonzero((scores > 0.5).sum(axis=1) == 1)
    assert len(distinct) > 2
    for row in distinct:
        rows = np.arange(len(scores))
        rows[row] = rows[row - 1]
        assert effective_size(picked(scores, rows)) < effective_size(scores)


def test_the_scores_are_left_as_they_were():
    scores = cosines(6).astype(np.float32)
    effective_size(scores)
    assert np.array_equal(scores, cosines(6).astype(np.float32))
