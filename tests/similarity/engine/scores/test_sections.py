import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from similarity.engine.scores import sections
from similarity.engine.scores.sections import SectionScores, score_section
from tests.similarity.engine.builders import analyse
from tests.similarity.engine.samples import crowd


def scores_of(section, rows=None):
    rows = section.ids if rows is None else np.asarray(rows, int)
    return score_section(section.features.take(rows), [section.contents[row].digest for row in rows], rows)


@pytest.fixture(params=["whole", "in tiles"])
def result(request, monkeypatch):
    if request.param == "in tiles":
        for name, value in {"WHOLE_LINKAGE_LIMIT": 100, "GROUP_LIMIT": 90, "_TILE_CELLS": 20_000}.items():
            monkeypatch.setattr(sections, name, value)
    found = SectionScores.from_bytes(scores_of(crowd()).to_bytes())
    assert found.approximate_linkage == (request.param == "in tiles") == (found.scores is None)
    return found


def others():
    return crowd().scores * (1 - np.eye(len(crowd().contents)))


def test_statistics_are_those_of_all_pairs(result):
    pairs = squareform(others(), checks=False)
    assert (result.mean, result.median, result.maximum) == pytest.approx((pairs.mean(), np.median(pairs), 1), abs=2e-6)
    edges = np.array([-1, 0.1, 0.25, 0.5, 0.75, 1]) + 5e-7
    assert sum(result.pair_buckets) == len(pairs)
    # A last digit that rounds the other way may carry a pair over an edge.
    assert_allclose(result.pair_buckets, np.histogram(pairs, edges)[0], atol=2)
    assert_array_equal(result.nearest_buckets, np.histogram(others().max(axis=1), edges)[0])
    assert 1 < result.effective_size < len(set(crowd().keys))


def test_neighbours_are_one_copy_and_then_the_best_distinct_exercises(result):
    keys, square = crowd().keys, others()
    for row, (neighbours, scores) in enumerate(zip(result.neighbours, result.neighbour_scores, strict=True)):
        best = {key: score for other, (key, score) in enumerate(zip(keys, square[row], strict=True)) if other != row}
        assert_allclose(scores, sorted(best.values(), reverse=True)[:5], atol=2e-6)
        assert_allclose(scores, np.where(neighbours >= 0, square[row, neighbours], 0), atol=2e-6)
        assert_array_equal(neighbours < 0, scores == 0)


def test_the_strip_holds_the_next_five(result):
    for step in range(1, 6):
        assert_allclose(result.strip[:, step - 1], np.append(others().diagonal(step), [0] * step), atol=2e-6)


def test_the_overview_keeps_the_highest_pair_of_each_cell(result):
    cells = np.arange(result.size) * 256 // result.size
    for view, order in zip(result.overview, (np.arange(result.size), result.leaf_order), strict=True):
        expected = np.zeros((256, 256))
        np.maximum.at(expected, np.ix_(cells, cells), others()[np.ix_(order, order)])
        assert_allclose(view, expected, atol=2e-6)


def test_the_linkage_is_in_scipys_form_and_joins_copies_first(result):
    assert hierarchy.is_valid_linkage(result.linkage) and hierarchy.is_monotonic(result.linkage)
    assert_array_equal(result.leaf_order, hierarchy.leaves_list(result.linkage))
    assert len(set(hierarchy.fcluster(result.linkage, 0, "distance"))) == len(set(crowd().keys))
    heights = squareform(hierarchy.cophenet(result.linkage))
    assert np.median(heights[np.arange(result.size), result.neighbours[:, 0]]) < 0.25


def test_an_ordinary_section_has_scipys_average_linkage():
    result = scores_of(crowd())
    assert_allclose(squareform(result.scores), others(), atol=2e-6)
    assert_array_equal(result.linkage, hierarchy.linkage(1 - result.scores.astype(float), "average"))


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.permutations([*range(14), 378, 379, 384, 371, 375]))
def test_the_order_of_rows_changes_nothing(rows):
    def by_id(result):
        ids = np.append(result.ids, -1)
        neighbours = ids[result.neighbours][np.argsort(result.ids)]
        figures = result.mean, result.median, result.pair_buckets, result.effective_size
        return figures, neighbours.tolist(), ids[result.leaf_order].tolist(), result.linkage[:, 2:].tolist()

    assert by_id(scores_of(crowd(), rows)) == by_id(scores_of(crowd(), sorted(rows)))


@pytest.mark.parametrize("size", [0, 1, 2])
def test_tiny_sections_have_results(size):
    result = SectionScores.from_bytes(scores_of(analyse(["Es [regnet].", "[]"][:size])).to_bytes())
    assert (result.size, len(result.leaf_order), result.effective_size) == (size, size, size)
    assert sum(result.pair_buckets) == len(result.scores) == len(result.linkage) == size // 2
    assert result.neighbours.shape == result.strip.shape == (size, 5) and result.overview is None
    assert np.isfinite([result.mean, result.median, result.maximum]).all()


def test_keys_and_ids_must_match_the_rows():
    with pytest.raises(ValueError, match="2 exercises came with 1 keys"):
        score_section(crowd().features.take([0, 1]), ["a"], [1, 2])
