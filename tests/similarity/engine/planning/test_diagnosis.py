import orjson
import pytest

from similarity.engine.planning.diagnosis import diagnose
from similarity.engine.planning.repeats import Repeats
from similarity.engine.planning.variety import Drill, Variety
from tests.contents import content
from tests.similarity.engine.planning.lessons import GENDER, brief_of, demo_lesson, lesson_of

NOUNS = "Tisch Stuhl Hund Baum Löffel Teller Garten Schrank Apfel Ball Hut Schuh Mond Berg".split()  # noqa: SIM905


def found(*findings):
    repeats = Repeats()
    for finding in findings:
        repeats.add(*finding)
    return repeats


@pytest.mark.parametrize(
    ("prefix", "condition"),
    [
        ("dat", "over-clustered"),
        ("comp", "over-clustered"),
        ("konj", "underfilled"),
        *((prefix, "healthy") for prefix in ("perf", "phr", "rest", "wechsel", "adj")),
    ],
)
def test_each_kind_of_demo_section_gets_its_diagnosis(prefix, condition):
    assert brief_of(demo_lesson(prefix)).diagnosis.condition == condition


def test_few_answers_in_varied_sentences_are_healthy():
    diagnosis = brief_of(lesson_of(GENDER), target=14).diagnosis
    assert (diagnosis.condition, diagnosis.to_write, diagnosis.spare) == ("healthy", 0, frozenset())


def test_a_form_of_the_title_that_is_never_right_makes_it_uneven():
    diagnosis = brief_of(demo_lesson("pp", "For, since, yet and already")).diagnosis
    assert (diagnosis.condition, diagnosis.evidence[-1]) == (
        "unevenly covered",
        "The answer is never “yet” or “already”.",
    )


@pytest.mark.parametrize(
    "lines",
    [
        [f"Der Artikel von {noun}: [der]" for noun in NOUNS],
        [f"Das deutsche Wort für Bild {number} ist [{noun}]." for number, noun in enumerate(NOUNS)],
        [content(f"Welchen Artikel hat das Wort {noun}?", answer="der") for noun in NOUNS],
    ],
)
def test_one_way_of_asking_about_many_words_is_no_crowded_frame(lines):
    variety = lesson_of(lines).variety
    assert not variety.drills
    assert not variety.place


@pytest.mark.parametrize(("size", "to_write"), [(80, 25), (105, 0)])
def test_a_large_repetitive_section_is_told_what_to_replace_until_the_rest_meet_its_target(size, to_write):
    drills = [Drill("mit [dem] … nach", [], list(range(start, start + 31)), 3) for start in (0, 31)]
    diagnosis = diagnose(size, 25, Variety(drills), Repeats())
    assert (diagnosis.condition, len(diagnosis.spare), diagnosis.to_write) == ("over-clustered", 56, to_write)


def test_open_findings_are_named_as_triage_counts_them_and_only_likely_ones_are_spare():
    repeats = found(
        ("conflict", [0, 1], {}),
        ("duplicate", [2, 3, 4], {3: 2}),
        ("variant", [5, 6], {}),
        ("variant", [7, 8], {}, 0.5),
    )
    diagnosis = diagnose(30, 25, Variety(), repeats)
    assert diagnosis.evidence[1] == "Findings left: 1 conflict, 1 duplicate and 2 variants."
    assert (diagnosis.spare, diagnosis.condition, diagnosis.to_write) == ({3, 6}, "healthy", 0)


def test_many_variants_are_little_variation():
    repeats = found(*(("variant", [row, row + 1], {}) for row in range(0, 12, 2)))
    diagnosis = diagnose(30, 25, Variety(), repeats)
    assert (diagnosis.condition, diagnosis.block) == ("little variation", "words")


def test_no_variant_goes_for_one_that_goes_itself():
    repeats = found(("variant", [0, 1], {}), ("variant", [1, 2], {}), ("variant", [3, 0], {}))
    assert repeats.variants == {1: 0}


def test_the_free_copy_of_a_fixed_exercise_is_the_spare_one():
    repeats = found(("duplicate", [0, 1, 2], {1: 0, 2: 0}))
    assert diagnose(3, 1, Variety(), repeats, fixed={1}).repeats.duplicates == {0: 1, 2: 1}


def test_what_is_stored_gives_the_same_diagnosis():
    lesson = demo_lesson("dat")
    stored = Variety.from_json(orjson.loads(orjson.dumps(lesson.variety.to_json(), default=list)))
    before, after = (diagnose(30, 25, variety, Repeats()) for variety in (lesson.variety, stored))
    assert (after.evidence, after.spare) == (before.evidence, before.spare)


def test_a_contraction_is_one_word_of_a_frame():
    lines = ["I don't [like] rain.", "I don't [know] why.", "I don't [eat] meat.", "I don't [drive] at night."]
    assert not lesson_of([*lines, "I don't [need] help."], language="en").variety.drills


def test_the_construction_that_a_section_teaches_is_no_crowded_frame():
    endings = [
        "I would wait.",
        "I would call the landlord before the weekend.",
        "I would not lend him any more money until he has paid back the rest.",
        "I would rest today.",
        "I would ask my parents what they think about the offer.",
        "I would take the early train and have breakfast when you get there, since nothing is open here.",
    ]
    assert not lesson_of([f"If I [were] you, {ending}" for ending in endings], language="en").variety.drills
