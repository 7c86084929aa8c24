import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from similarity.engine.scores.variety import Selection, effective_size, most_varied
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
    most_varied(scores, 2)
    assert np.array_equal(scores, cosines(6).astype(np.float32))


def test_the_most_varied_are_one_of_each_family():
    assert most_varied(grouped("aaabbc"), 3) == Selection((0, 3, 5), {1: 0, 2: 0, 4: 3})


def test_fixed_rows_stay_and_stand_for_their_family():
    assert most_varied(grouped("aaabbc"), 3, fixed=[2]) == Selection((2, 3, 5), {0: 2, 1: 2, 4: 3})
    assert most_varied(grouped("aaabbc"), 1, fixed=[0, 1]).kept == (0, 1)


def test_copies_are_kept_only_to_make_up_the_number():
    assert most_varied(np.ones((3, 3)), 2) == Selection((0, 1), {2: 0})
    assert most_varied(np.ones((3, 3)), 9) == Selection((0, 1, 2), {})
    assert most_varied(np.ones((0, 0)), 9) == Selection((), {})


def test_each_dropped_row_names_its_nearest_kept_one():
    scores = cosines(30)
    selection = most_varied(scores, 8, fixed=[4])
    assert sorted([*selection.kept, *selection.nearest_kept]) == list(range(30))
    for row, nearest in selection.nearest_kept.items():
        assert nearest == max(selection.kept, key=scores[row].__getitem__)


def test_keeping_nothing_is_refused():
    with pytest.raises(ValueError, match="At least one"):
        most_varied(cosines(3), 0)
