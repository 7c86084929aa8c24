"""Ranking and recall on real sentences. `pytest -s` prints the figures."""

import gzip
from pathlib import Path

import numpy as np
import orjson
import pytest
from sklearn.metrics import average_precision_score

from benchmarks.graded import folder_bank
from corpus.content import Content, Gap
from similarity.engine.scores.features import pair_scores, scan_scores
from similarity.engine.scores.search import nearest_elsewhere
from tests.similarity.engine.builders import analyse

SHARED = Path(__file__).parents[5] / "shared"
pytestmark = pytest.mark.skipif(not SHARED.is_dir(), reason="The measuring data in ../shared is absent.")


def test_the_score_ranks_redundant_pairs_first():
    bank = folder_bank(SHARED / "labelled")
    a, b, redundant = zip(*((pair.a, pair.b, pair.redundant) for pair in bank.pairs), strict=True)
    precision = average_precision_score(redundant, pair_scores(analyse(bank.contents).features, a, b))
    print(f"average precision {precision:.3f}")
    assert precision >= 0.945


def test_the_search_across_sections_finds_nearly_every_nearest_neighbour():
    records = map(orjson.loads, gzip.decompress((SHARED / "data/tatoeba_de.jsonl.gz").read_bytes()).splitlines())
    corpus = analyse([Content(record["text"], tuple(map(Gap, record["answers"])), "de") for record in records])
    groups, sample = corpus.ids // 40, corpus.ids[::25]
    found = nearest_elsewhere(corpus.features, groups, corpus.keys)[1][sample, 0]
    best = np.concatenate(
        [
            (scan_scores(corpus.features.take(rows), corpus.features) * (groups[rows, None] != groups)).max(axis=1)
            for rows in np.array_split(sample, 10)
        ]
    )
    recall = {level: (found >= best - 3e-6)[best > level].mean() for level in (0.75, 0.5)}
    print(*(f"recall above {level}: {share:.3f}" for level, share in recall.items()))
    assert recall[0.75] >= 0.985 and recall[0.5] >= 0.97
