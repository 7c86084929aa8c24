import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from similarity.engine.calibration import metrics
from similarity.engine.calibration.block_weights import Cosines, quick_average_precision, try_weights
from similarity.engine.scores.features import pair_scores, vectorise
from similarity.engine.scores.profile import DEFAULT_WEIGHTS, fit
from similarity.run.tag import tag_contents
from tests.contents import content
from tests.factories import DATIVE


def trial_for(weights, size=300):
    random = np.random.default_rng(3)
    values, everywhere = random.random((size, 4)), np.ones((size, 4), bool)
    truth = values @ weights + random.normal(0, 0.05, size) > 0.5
    groups = np.arange(size) // 3
    return try_weights(
        Cosines(values, everywhere, everywhere), truth, groups, metrics.family_folds(groups), DEFAULT_WEIGHTS
    )


def test_average_precision_is_that_of_scikit_learn_with_ties_and_weights():
    random = np.random.default_rng(0)
    scores, truth, weights = random.random(200).round(1), random.random(200) < 0.4, random.random(200)
    expected = average_precision_score(truth, scores, sample_weight=weights)
    assert quick_average_precision(scores, truth, weights) == pytest.approx(expected)


def test_recall_at_a_precision_takes_the_fullest_cut():
    assert metrics.recall_at(0.75, np.arange(6.0)[::-1], np.array([1, 0, 1, 1, 0, 1], bool)) == 0.75


def test_pairs_that_share_an_exercise_or_a_family_stay_on_one_side():
    groups = metrics.groups_of([(1, 2), (5, 6), (2, 3), (8, 9), (10, 11)], [[3, 4, 8]])
    assert groups.tolist() == [0, 1, 0, 0, 2]
    folds = metrics.family_folds(groups)
    assert sorted(row for _, test in folds for row in test) == [0, 1, 2, 3, 4]
    assert not any(set(groups[training]) & set(groups[test]) for training, test in folds)


def test_a_split_by_time_tests_on_the_latest_and_fits_on_other_families():
    [(training, test)] = metrics.time_folds(np.array([0, 1, 2, 3, 4, 5, 6, 1, 7, 8]))
    assert (training.tolist(), test.tolist()) == ([0, 2, 3, 4, 5, 6], [7, 8, 9])


def test_weights_that_explain_the_labels_better_are_found():
    trial = trial_for([0.05, 0.8, 0.05, 0.1])
    assert trial.is_better
    assert trial.weights["answers"] > 0.6


def test_weights_are_not_offered_where_the_present_ones_are_right_or_labels_are_few():
    assert not trial_for(DEFAULT_WEIGHTS).is_better
    assert trial_for([0.05, 0.8, 0.05, 0.1], size=40) is None


def test_cosines_give_the_scores_of_a_profile_with_other_weights_even_where_a_block_is_empty():
    turkish = [content(line, "tr") for line in ("Ben okula [gidiyorum].", "Ben eve [gidiyorum].")]
    tags = tag_contents([*map(content, DATIVE), *turkish], frozenset())
    profile, weights = fit(tags, frozenset()), np.array([0.1, 0.2, 0.3, 0.4])
    a, b = np.triu_indices(len(tags), 1)
    expected = pair_scores(vectorise(tags, profile.with_weights(weights)), a, b)
    assert Cosines.of(vectorise(tags, profile), a, b).scores(weights) == pytest.approx(expected, abs=1e-5)
