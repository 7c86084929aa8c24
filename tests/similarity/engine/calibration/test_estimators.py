from dataclasses import replace

import numpy as np
import pytest

from similarity.engine.calibration import cutoff, estimators
from similarity.engine.calibration.estimators import BANDS, CONFIDENCE, LEAST_DRAWS, STEPS, Labels, bands_of, steps_of
from tests.similarity.engine.simulating import Labelling, World

THRESHOLDS = (0.4, 0.5, 0.57, 0.65)
ROUNDS = 100
SOFT, SHARP, RARE = World(), World(middle=0.45, softness=0.02), World(middle=0.75, softness=0.1)
PLANS = {
    "the least sample": (SOFT, lambda people: people.sample(BANDS * LEAST_DRAWS)),
    "a nearly clean cut": (SHARP, lambda people: people.sample(200)),
    "few redundant pairs": (RARE, lambda people: people.sample(200)),
    "sittings between queue work": (SOFT, lambda people: people.queue(200).sample(40).queue(400).sample(60).queue(100)),
}


def census(true, false):
    scores = np.array([*true, *false])
    none = np.zeros(len(scores), int)
    return Labels(scores, np.arange(len(scores)) < len(true), none * 0.0, none, none)


@pytest.mark.parametrize("plan", PLANS)
def test_intervals_cover_the_truth_as_often_as_they_claim(plan):
    world, label = PLANS[plan]
    rows = []
    for seed in range(ROUNDS):
        people = label(Labelling(world, seed))
        curve = people.curve()
        for threshold in THRESHOLDS:
            point, truths = curve[round(threshold * 100)], (*world.truth(threshold), people.unfound(threshold))
            rows.append(
                [
                    (figure.low - 1e-6 <= truth <= figure.high + 1e-6, figure.value - truth, figure.high - figure.low)
                    for figure, truth in zip((point.precision, point.recall, point.unfound), truths, strict=True)
                ]
            )
    covered, bias, width = np.mean(rows, axis=0).T
    print(f"\n{plan}: covered {covered.round(3)}, bias {bias.round(3)}, width {width.round(2)}")
    assert covered.min() >= CONFIDENCE
    assert np.abs(bias[:2]).max() < 0.02
    # An interval from 0 to 1 would cover too.
    assert width[:2].max() < 0.5


def test_labels_taken_only_above_the_line_give_precision_but_no_recall():
    point = Labelling(SOFT, 1).sample(150, lowest=0.5).curve()[50]
    assert point.precision.low < SOFT.truth(0.5)[0] < point.precision.high
    assert point.recall is point.unfound is None


def test_no_amount_of_queue_work_gives_a_figure_for_a_band_that_it_left_unfinished():
    point = Labelling(SOFT, 1).queue(1500).curve()[50]
    assert point.precision is point.recall is point.unfound is None


def test_the_last_label_that_was_asked_for_brings_the_figures():
    people = Labelling(SOFT, 1).sample(BANDS * LEAST_DRAWS - 1)
    assert estimators.lacking(people.draws, estimators.by_band(people.unjudged())).sum() == 1
    assert people.curve()[50].recall is None
    assert people.sample(1).curve()[50].recall


def test_the_weights_add_up_to_each_band():
    people = Labelling(SOFT, 2).queue(100).sample(60).queue(300)
    labels = people.labels()
    known, drawn = estimators.weigh(labels, estimators.by_band(people.unjudged()))
    assert np.bincount(bands_of(labels.scores), known + drawn) == pytest.approx(np.bincount(SOFT.bands))


def test_draws_keep_their_chances_when_a_new_profile_moves_pairs_between_bands():
    moved = np.clip(SOFT.scores + np.random.default_rng(0).normal(0, 0.05, len(SOFT.scores)), 0, 1)
    errors = []
    for seed in range(30):
        people = Labelling(SOFT, seed).sample(200)
        labels = replace(people.labels(), scores=moved[people.rows])
        point = estimators.curve(labels, np.bincount(steps_of(moved[people.open]), minlength=STEPS))[50]
        errors.append(point.precision.value - SOFT.redundant[moved >= 0.5].mean())
    assert abs(np.mean(errors)) < 0.02


def test_a_corpus_that_is_judged_in_full_has_exact_figures():
    point = estimators.curve(census([0.9, 0.57, 0.3], [0.6, 0.2]), np.zeros(STEPS, int))[57]
    assert point.precision == point.recall == estimators.Interval(0.666667, 0.666667, 0.666667)
    assert point.unfound.high == 0


def test_nothing_judged_and_nothing_listed_gives_no_share():
    assert not any(point.precision or point.recall for point in estimators.curve(census([], []), np.zeros(STEPS, int)))


def test_a_clean_cut_is_recommended_in_the_middle_of_its_margin():
    labels = census(np.linspace(0.7, 0.9, 12), np.linspace(0.2, 0.5, 12))
    margin = cutoff.margin_of(labels.scores, labels.redundant)
    assert (margin.is_clean, margin.width, margin.weakest_true, margin.strongest_false) == (True, 0.2, 0, 23)
    assert cutoff.recommend(estimators.curve(labels, np.zeros(STEPS, int)), labels, 0.9).threshold == 0.61


def test_a_higher_target_asks_for_a_higher_threshold_and_an_impossible_one_for_none():
    labels = census([0.4, 0.41, *np.linspace(0.7, 0.9, 12)], [0.2, 0.5, 0.51, 0.95])
    curve = estimators.curve(labels, np.zeros(STEPS, int))
    assert cutoff.recommend(curve, labels, 0.8).threshold <= 0.4 < 0.51 < cutoff.recommend(curve, labels, 0.9).threshold
    assert cutoff.recommend(curve, labels, 0.99) is None
    assert not cutoff.margin_of(labels.scores, labels.redundant).is_clean
