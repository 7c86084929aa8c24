import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from similarity.engine.scores import candidates, search
from similarity.engine.scores.search import nearest_elsewhere
from tests.similarity.engine.builders import analyse
from tests.similarity.engine.samples import crowd


@pytest.fixture
def pruned(monkeypatch):
    monkeypatch.setattr(search, "EXACT_PAIRS", 0)
    monkeypatch.setattr(search, "_SCAN_ROWS", 0)


def searched(rows=None):
    """The scores found, and the best two among the distinct exercises of other groups."""
    section = crowd()
    groups, keys, square = section.ids // 30 * 7 - 9, section.keys, section.scores
    neighbours, scores = nearest_elsewhere(section.features, groups, keys, rows)
    rows = section.ids if rows is None else np.array(rows)
    assert_allclose(scores, np.where(neighbours >= 0, square[rows[:, None], neighbours], 0), atol=2e-6)
    assert ((groups[neighbours] != groups[rows, None]) | (neighbours < 0)).all()
    elsewhere = [{keys[other]: square[row, other] for other in np.flatnonzero(groups != groups[row])} for row in rows]
    return scores, np.array([sorted(some.values(), reverse=True)[:2] for some in elsewhere])


@pytest.mark.parametrize("rows", [None, [385, 0, 40, 375]])
def test_a_small_corpus_and_a_few_rows_are_searched_exactly(rows):
    assert_allclose(*searched(rows), atol=2e-6)


@pytest.mark.parametrize("rows", [None, range(100, 300)])
def test_the_pruned_search_finds_close_neighbours(pruned, rows):
    found, best = (scores[:, 0] for scores in searched(rows))
    assert (found >= best - 2e-6)[best > 0.75].mean() >= 0.985


def test_exact_copies_are_found_however_little_is_read(pruned, monkeypatch):
    monkeypatch.setattr(candidates, "SAME_ANSWERS", (0, 0))
    monkeypatch.setattr(candidates, "ANY_ANSWERS", (0, 0))
    found, _ = searched([0, 5, 378, 385])
    assert found[:, 0].tolist() == [1] * 4


def test_a_pruned_search_where_nothing_is_shared_finds_nothing(pruned):
    section = analyse(["我[喝]茶。", "天气[很]好。"], "zh")
    assert (nearest_elsewhere(section.features, [1, 2], section.keys)[0] == -1).all()


@pytest.mark.parametrize("size", [0, 1, 3])
def test_one_section_has_no_elsewhere(size):
    neighbours, scores = nearest_elsewhere(crowd().features.take(range(size)), [4] * size, crowd().keys[:size])
    assert neighbours.tolist() == [[-1, -1]] * size and not scores.any()


def test_scipy_alone_keeps_the_largest_products_of_each_row(monkeypatch):
    left, right = (sparse.random(300, 300, 0.02, "csr", np.float32, seed) for seed in (1, 2))
    right.data -= 0.2
    monkeypatch.setattr(candidates, "find_spec", lambda name: None)
    kept = candidates._largest_products(left, right, 3)
    expected = np.sort((left @ right).toarray().clip(0))[:, -3:]
    np.testing.assert_allclose(np.sort(kept.toarray())[:, -3:], expected, atol=1e-6)
    assert kept.nnz == np.count_nonzero(expected)
