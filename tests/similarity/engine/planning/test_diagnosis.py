import pytest

from similarity.engine.planning.diagnosis import Condition, diagnose, size_in_words
from tests.similarity.engine.demo import TARGET, demo_sections

VARIED = (0.01, 0.05, 0.75, 0.1)


@pytest.mark.parametrize(
    ("prefix", "label"),
    [
        ("dat", "over-clustered"),
        ("konj", "underfilled"),
        ("text", "underfilled"),
        ("read", "underfilled"),
        ("comp", "little variation in syntax"),
        ("pp", "little variation in answers"),
        *((prefix, "healthy") for prefix in ("perf", "phr", "rest", "wechsel", "adj", "modal")),
    ],
)
def test_each_kind_of_demo_section_gets_its_diagnosis(prefix, label):
    section = demo_sections()[prefix]
    result = section.result
    diagnosis = diagnose(result.size, TARGET, result.effective_size, map(len, section.families), result.block_means)
    assert diagnosis.label == label


def test_the_evidence_gives_the_sizes_and_the_families():
    assert diagnose(40, 25, 16.8, [1, 7, 2, 14], VARIED).evidence == (
        "40 exercises, about 17 distinct, against a target of 25.",
        "Families of 14 and 7 hold 21 of the 40.",
    )


def test_an_underfilled_section_still_hears_of_its_large_family():
    diagnosis = diagnose(10, 25, 3, [8], VARIED)
    assert diagnosis.condition is Condition.UNDERFILLED
    assert diagnosis.evidence[-1] == "One family holds 8 of the 10."


def test_scattered_twins_blame_no_block():
    diagnosis = diagnose(26, 25, 14, [2] * 12, VARIED)
    assert (diagnosis.label, diagnosis.evidence[-1]) == ("little variation", "24 of them have a close twin.")


def test_a_block_without_weight_is_never_blamed():
    means = (0.3, 0.9, 0.75, 0.1)
    assert diagnose(40, 25, 12, [], means).block == "answers"
    assert diagnose(40, 25, 12, [], means, weights=(1, 0, 1, 1)).block == "words"


def test_reaching_the_target_does_not_excuse_a_section_that_is_mostly_repeats():
    assert diagnose(200, 25, 30, [4] * 40, VARIED).condition is Condition.LITTLE_VARIATION


@pytest.mark.parametrize(
    ("size", "words"), [(0, "No exercises"), (1, "1 exercise"), (1200, "1,200 exercises, all distinct")]
)
def test_sizes_read_naturally(size, words):
    assert size_in_words(size, size) == words
    assert diagnose(size, 2000, size, [], (0, 0, 0, 0)).condition is Condition.UNDERFILLED
