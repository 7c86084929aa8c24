import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from similarity.engine.planning.thinning import Covers, Ground, removal_order, steps_to_keep

quickly = settings(max_examples=150, deadline=None, derandomize=True)


@st.composite
def sections(draw):
    """Scores, covers, duplicates, spare rows, fixed rows and contrasts. A duplicate is a copy of its keeper."""
    originals = draw(st.integers(1, 10))
    source = [*range(originals), *draw(st.lists(st.integers(0, originals - 1), max_size=4))]
    points = np.random.default_rng(draw(st.integers(0, 999))).random((originals, 4)) ** 3
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    covers = st.builds(Covers, st.sets(st.sampled_from("abc"), max_size=2), st.sets(st.sampled_from("xyz"), max_size=1))
    covered = draw(st.lists(covers, min_size=originals, max_size=originals))
    rows = st.sets(st.integers(0, len(source) - 1), max_size=3)
    duplicates = {row: keeper for row, keeper in enumerate(source) if row != keeper}
    scores = points[source] @ points[source].T
    return scores, [covered[row] for row in source], duplicates, draw(rows), draw(rows), draw(rows)


def staying(section, count, repeats_only):
    size = len(section[0])
    return set(range(size)) - {step.row for step in steps_to_keep(removal_order(*section), size, count, repeats_only)}


def keys(covers):
    return {*covers.forms, *covers.triggers}


@quickly
@given(sections(), st.booleans())
def test_a_smaller_number_never_keeps_more_and_fixed_rows_always_stay(section, repeats_only):
    kept = [staying(section, count, repeats_only) for count in range(1, len(section[0]) + 1)]
    for count, (fewer, more) in enumerate(zip(kept, kept[1:], strict=False), 1):
        assert section[4] <= fewer <= more
        assert len(fewer) >= count


@quickly
@given(sections(), st.integers(1, 12), st.booleans())
def test_nothing_else_goes_while_a_duplicate_could(section, count, repeats_only):
    scores, _, duplicates, _, fixed, _ = section
    kept = staying(section, count, repeats_only)
    if set(range(len(scores))) - kept - set(duplicates):
        assert kept & set(duplicates) <= fixed


@quickly
@given(sections(), st.integers(1, 12), st.booleans())
def test_no_form_or_trigger_loses_its_last_exercise_while_a_repeat_stays(section, count, repeats_only):
    covers = section[1]
    kept = staying(section, count, repeats_only)
    held = [key for row in kept for key in keys(covers[row])]
    if set().union(*map(keys, covers)) - set(held):
        assert not repeats_only
        assert all(any(held.count(key) == 1 for key in keys(covers[row])) for row in kept if keys(covers[row]))


@quickly
@given(sections(), st.integers(1, 12))
def test_what_goes_as_alike_is_like_one_that_stays(section, count):
    scores = section[0]
    kept = sorted(staying(section, count, True))
    for step in steps_to_keep(removal_order(*section), len(scores), count):
        assert step.ground != Ground.ALIKE or scores[step.row, kept].max() >= 0.5


def test_the_most_crowded_drill_is_thinned_first():
    drills = np.array([0] * 6 + [1] * 3 + [2])
    scores = np.where(drills[:, None] == drills, 0.7, 0.1)
    order = list(removal_order(scores, [Covers()] * 10, {}))
    assert [drills[step.row] for step in order[:3]] == [0, 0, 0]
    assert sorted(drills[sorted(staying((scores, [Covers()] * 10, {}), 1, True))]) == [0, 1, 2]


def test_keeping_nothing_is_refused():
    with pytest.raises(ValueError, match="At least one"):
        steps_to_keep([], 3, 0)
