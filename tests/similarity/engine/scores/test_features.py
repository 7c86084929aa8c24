import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from similarity.engine.scores import features as module
from similarity.engine.scores import profile as fitting
from similarity.engine.scores.features import Features, block_parts, cross_scores, pair_scores, scan_scores, vectorise
from similarity.engine.scores.profile import DEFAULT_WEIGHTS, Profile, fit
from tests.contents import content
from tests.similarity.engine import obvious
from tests.similarity.engine.builders import analyse
from tests.similarity.engine.samples import MIXED, crowd, mixed

WORDS = ["Wir", "fahren", "mit", "dem", "Zug", "der", "alte", "Mann", "nicht", ",", ".", "3", "+", "(train)"]
_some = st.lists(st.sampled_from(WORDS), max_size=3).map(" ".join)
sections = st.lists(st.builds("{} [{}] {}".format, _some, _some, _some), min_size=1, max_size=6)


@pytest.mark.parametrize("weights", [DEFAULT_WEIGHTS, (2, 0, 1, 1)])
def test_block_parts_equal_the_obvious_implementation(weights):
    tags = mixed().tags
    features = vectorise(tags, mixed().profile.with_weights(weights))
    a, b = np.indices((len(tags), len(tags))).reshape(2, -1)
    assert_allclose(block_parts(features, a, b), obvious.parts(tags, weights)[a, b], atol=1e-6)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(sections, st.randoms(use_true_random=False))
def test_scores_are_symmetric_bounded_1_for_copies_and_blind_to_row_order(lines, random):
    lines = [*lines, lines[0]]
    section = analyse(lines)
    scores = section.scores
    assert_allclose(scores, obvious.parts(section.tags, DEFAULT_WEIGHTS).sum(axis=2), atol=2e-6)
    assert (scores == scores.T).all() and scores.min() >= 0 and scores.max() <= 1
    assert pair_scores(section.features, [0], [len(lines) - 1]) == 1
    order = random.sample(range(len(lines)), len(lines))
    assert analyse([lines[row] for row in order]).features.to_bytes() == section.features.take(order).to_bytes()


@pytest.mark.parametrize("count", [0, 1, 60])
def test_every_way_to_a_score_agrees(count, monkeypatch):
    features = crowd().features
    rows = np.arange(count) * 6
    a, b = np.repeat(rows, len(features)), np.tile(np.arange(len(features)), count)
    expected = pair_scores(features, a, b).reshape(count, len(features))
    monkeypatch.setattr(module, "_SLOTS", 256)
    assert_allclose(cross_scores(features.take(rows), features), expected, atol=2e-6)
    assert_allclose(scan_scores(features.take(rows), features), expected, atol=2e-6)
    assert_allclose((features.matrix[rows] @ features.matrix.T).toarray(), expected, atol=2e-6)
    assert cross_scores(features, features.take([])).shape == (len(features), 0)


def test_batches_change_neither_profile_nor_features(monkeypatch):
    section = mixed()
    monkeypatch.setattr(module, "BATCH_ROWS", 4)
    monkeypatch.setattr(fitting, "BATCH_ROWS", 4)
    assert fit(section.tags, frozenset()).to_bytes() == section.profile.to_bytes()
    assert vectorise(section.tags, section.profile).to_bytes() == section.features.to_bytes()


def test_a_draft_under_a_stored_profile_scores_as_it_does_in_the_corpus():
    section = mixed()
    draft = vectorise(analyse(MIXED[1:2]).tags, Profile.from_bytes(section.profile.to_bytes()))
    assert_allclose(
        cross_scores(draft, Features.from_bytes(section.features.to_bytes())), section.scores[1:2], atol=2e-6
    )


def test_words_and_languages_that_the_profile_never_saw_still_count():
    lines = ["Minä [juon] kahvia aamulla.", "Minä [juon] kahvia illalla.", "Koira [nukkuu] sohvalla."]
    near, far = block_parts(vectorise(analyse(lines, "fi").tags, mixed().profile), [0, 0], [1, 2])
    assert near[0] > 0.3 and far[0] == 0


def test_languages_are_not_compared_but_their_regions_are():
    scores = analyse([content("Die Hand [ist] warm.", language) for language in ("de", "en", "de-AT")]).scores
    assert scores[0, 1] == 0 and scores[0, 2] == pytest.approx(1)


@pytest.mark.parametrize("weights", [(1, 1, 1), (0, 0, 0, 0), (-1, 1, 1, 1), (float("nan"), 1, 1, 1)])
def test_impossible_weights_are_refused(weights):
    with pytest.raises(ValueError, match="words, answers, structure, syntax"):
        mixed().profile.with_weights(weights)
