from dataclasses import replace

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster

from similarity.engine.scores import families
from similarity.engine.scores.families import cut
from similarity.engine.scores.sections import score_section
from tests.similarity.engine.builders import analyse
from tests.similarity.engine.samples import crowd


@pytest.mark.parametrize("stored", [True, False])
@pytest.mark.parametrize("threshold", [0.5, 0.8, 1])
def test_families_are_the_clusters_at_the_threshold(threshold, stored, monkeypatch):
    monkeypatch.setattr(families, "_TILE_ROWS", 32)
    section, square = crowd(), crowd().scores
    result = score_section(section.features, section.keys, section.ids)
    found = cut(result if stored else replace(result, scores=None), section.features, threshold)
    labels = fcluster(result.linkage, 1 - threshold, "distance")
    clusters = {tuple(np.flatnonzero(labels == label)) for label in labels}
    assert found and {family.rows for family in found} == {rows for rows in clusters if len(rows) > 1}
    for family in found:
        within = square[np.ix_(family.rows, family.rows)].astype(float)
        assert family.mean == pytest.approx(within[np.triu_indices(len(within), 1)].mean(), abs=2e-6)
        assert [family.weakest_score, square[family.weakest]] == pytest.approx([within.min()] * 2, abs=2e-6)
        assert within[family.rows.index(family.centre)].mean() == pytest.approx(within.mean(axis=1).max(), abs=2e-6)
        assert len(set(family.weakest) & set(family.rows)) == 2


def test_the_ends_of_a_chain_are_not_one_family():
    section = analyse(
        [
            "Wir [kaufen] heute Brot.",
            "Wir [kaufen] morgen Brot.",
            "Wir [backen] morgen Brot.",
            "Sie [backen] morgen Brot.",
            "Sie [backen] morgen Kuchen.",
        ]
    )
    weakest_link = section.scores.diagonal(1).min()
    assert section.scores[0, 4] < weakest_link
    found = cut(score_section(section.features, section.keys, section.ids), section.features, weakest_link)
    assert found and not any({0, 4} <= set(family.rows) for family in found)


@pytest.mark.parametrize("copies", [5000, 7000])
def test_a_flood_of_copies_is_one_family_and_hides_no_neighbour(copies):
    section = analyse(["Der Tee [ist] heiß.", "Ich warte auf [den] Bus."])
    rows = [0] * copies + [1]
    features = section.features.take(rows)
    result = score_section(features, np.array(section.keys)[rows].tolist(), np.arange(len(rows)))
    (family,) = cut(result, features, 0.5)
    assert (len(family.rows), family.mean, family.centre, family.weakest) == (copies, 1, 0, (0, 1))
    assert result.neighbours[[0, 99, -1], :3].tolist() == [[1, copies, -1], [0, copies, -1], [0, -1, -1]]
    assert result.scores is None and result.pair_buckets[-1] == copies * (copies - 1) // 2
