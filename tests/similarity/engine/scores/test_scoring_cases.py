"""Inputs on which tools that look for duplicates are known to fail."""

import unicodedata

import numpy as np
import pytest

from similarity.engine.scores.features import block_parts, pair_scores
from tests.contents import content
from tests.similarity.engine.builders import analyse


def scored(a, b, language="de"):
    return float(pair_scores(analyse([a, b], language).features, [0], [1])[0])


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Ihr [könnt] früh gehen.", unicodedata.normalize("NFD", "Ihr [könnt] früh gehen.")),
        ("Wie geht's [dir] heute?", "Wie\u00a0geht’s  [dir]\u202fheu\u00adte\u200b?"),
        ("Die Katze [schläft] gern.", "Die Katze (cat) [schläft] (schlafen) gern."),
        ("[Im] Winter schneit es.", "4. [im] Winter schneit es."),
        *[("Sie kauft [] Brot.", f"Sie kauft [{nothing}] Brot.") for nothing in ("-", "–", "∅", "(no article)")],
        (content("Er [ist] da.", distractors=["bin", "sind"]), content("Er [ist] da.", distractors=["sind", "bin"])),
        (content("Er [ist] da.", distractors=["bin"]), content("Er [ist] da.", distractors=["bin", "ist", "bin"])),
        (content("Er [ist] da."), content("Er [ist] da.", instruction="Setze ein.", hint="sein")),
    ],
)
def test_what_a_learner_cannot_tell_apart_scores_1(a, b):
    assert scored(a, b) == 1


@pytest.mark.parametrize(
    ("a", "b", "most"),
    [
        ("Sie [konnte] kommen.", "Sie [könnte] kommen.", 0.9),
        ("Die [Maße] stimmen.", "Die [Masse] stimmen.", 0.9),
        ("[Du] bist dran.", "Du [bist] dran.", 0.75),
        ("14 + 20 = [34]", "14 - 20 = [-6]", 0.75),
        ("Er schläft [nicht].", "Er schläft [noch].", 0.75),
        (content("Er [ist] da."), content("Er [ist] da.", distractors=["bin", "sind"]), 0.99),
        (content("Name the plural.", "en", answer="feet"), content("Name the plural.", "en", answer="oxen"), 0.75),
    ],
)
def test_the_point_of_an_exercise_is_not_folded_away(a, b, most):
    assert 0.1 < scored(a, b) < most


def test_an_operator_is_a_word():
    words = block_parts(analyse(["8 * 1 = [8]", "8 / 1 = [8]"]).features, [0], [1])[0, 0]
    assert 0.1 < words < 0.3


@pytest.mark.parametrize(
    ("lines", "language"),
    [
        (["6 + 1 = [7]", "5 + 2 = [7]"], "en"),
        (["She has [a] cat.", "[I] have a cat."], "en"),
        (["वह पानी [पीता] है।", "वह दूध [पीता] है।"], "hi"),
        (["我[喝]茶。", "你[喝]茶。"], "zh"),
        (["[]", "[ja]"], "de"),
    ],
)
def test_a_section_with_hardly_any_vocabulary_has_finite_scores(lines, language):
    scores = analyse(lines, language).scores
    assert 0 < scores[0, 1] < 1
    assert scores.diagonal() == pytest.approx(1)


def test_a_block_that_both_lack_adds_no_likeness():
    words, answers, structure, syntax = block_parts(analyse(["我[喝]茶。", "天气[很]好。"], "zh").features, [0], [1])[0]
    assert words == answers == syntax == 0 < structure


def test_an_empty_answer_is_a_value():
    features = analyse(["Sie kauft [] Brot.", "Er ist [] Lehrer.", "Er ist [ein] Held."]).features
    assert block_parts(features, [0, 1], [1, 2])[:, 1] == pytest.approx([0.25, 0])


def test_a_lead_in_leaves_a_sections_scores_as_they_were():
    lines = ["She [walks] to work.", "They [are] at home.", "He [has] two sisters.", "We [like] green tea."]
    with_lead_in = analyse([f"Put the verb in its correct form: {line}" for line in lines], "en")
    np.testing.assert_array_equal(with_lead_in.scores, analyse(lines, "en").scores)


def test_the_same_task_with_other_nouns_outranks_the_same_nouns_with_another_task():
    scores = analyse(["Ich warte auf [den] Bus.", "Ich warte auf [den] Arzt.", "Ich [warte] auf den Bus."]).scores
    assert scores[0, 1] > 0.75 > scores[0, 2]
