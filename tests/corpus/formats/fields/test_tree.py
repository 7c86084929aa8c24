"""Exercises are found wherever an app nests them."""

import pytest

from corpus.formats.errors import NoExercises
from corpus.formats.reading import ReadOptions, read_objects
from tests.corpus.formats.files import lines_of, reading_of

BEES, GOATS = {"sentence": "Bees ___ honey.", "answer": "make"}, {"sentence": "Goats ___ grass.", "answer": "eat"}
BOTH = ["Bees [make] honey.", "Goats [eat] grass."]
TEXTS = [BEES["sentence"], GOATS["sentence"]]


@pytest.mark.parametrize(
    "document",
    [
        {"sections": [{"key": "g", "title": "Grammar", "count": 2}], "questions": [BEES, GOATS]},
        {
            "units": [
                {"words": [{"word": "bee", "meaning": "Biene"}], "drills": [BEES]},
                {"drills": [GOATS]},
                {"drills": []},
            ]
        },
        {"questionText": "\n".join(TEXTS), "questions": [BEES, GOATS], "answers": [{"id": 1, "answer": "make"}]},
        {
            "questions": [{"id": "b", "stem": TEXTS[0]}, {"id": "g", "stem": TEXTS[1]}],
            "answers": {"g": "eat", "b": "make"},
        },
        {"sentences": TEXTS, "answers": ["make", "eat"]},
        {TEXTS[0]: "make", TEXTS[1]: "eat"},
        {"make": {"sentence": "Bees make honey."}, "eat": {"sentence": "Goats eat grass."}},
        [[BEES], [GOATS]],
        [["Verbs", [["bee", "Biene"]], [[TEXTS[0], "make"], [TEXTS[1], "eat"]]]],
        {"labels": {"question": "Question", "correct": "Well done"}, "questions": [BEES, GOATS]},
        {"tips": ["Mind the [verb] here.", "Read it aloud."], "exercises": [BEES, GOATS]},
        {"lines": BOTH},
    ],
)
def test_exercises_are_found_and_nothing_else_is_a_bad_row(document):
    assert lines_of("bank.json", document) == BOTH


def test_the_name_of_an_entry_may_be_its_answer():
    document = {
        "钥匙": {"sentence": "我把钥匙忘在家里了。", "distractors": ["西瓜"]},
        "医院": {"sentence": "他在医院工作。", "distractors": ["苹果"]},
    }
    assert lines_of("bank.json", document) == ["我把[钥匙~西瓜]忘在家里了。", "他在[医院~苹果]工作。"]


def test_parts_keep_the_question_that_they_belong_to():
    document = [
        {
            "question": "Conjugue « lire ».",
            "parts": [{"label": "je", "answer": "lis"}, {"label": "il", "answer": "lit"}],
        }
    ]
    found = [(record.content.context, record.content.inline) for record in reading_of("bank.json", document).records]
    assert found == [("Conjugue « lire ».", "je [lis]"), ("Conjugue « lire ».", "il [lit]")]


def test_sections_of_one_name_stay_apart_and_ids_that_start_again_are_carried():
    reading = reading_of("bank.json", {"A1": {"verbs": [{"id": 1} | BEES]}, "A2": {"verbs": [{"id": 1} | GOATS]}})
    assert [(record.section, record.id, record.address) for record in reading.records] == [
        ("A1 / verbs", "", ("A1", "verbs", 0)),
        ("A2 / verbs", "", ("A2", "verbs", 0)),
    ]


def test_what_is_left_out_is_counted_by_name():
    reading = reading_of(
        "bank.json", {"glossary": [{"word": "bee"}], "steps": [{"type": "video", "file": "a.mp4"}, BEES]}
    )
    assert (len(reading.records), reading.skipped, reading.problems) == (1, {"video": 1}, [])
    assert "glossary (1)" in reading.notes[0]


def test_questions_keyed_0_and_1_are_not_the_options_of_their_title():
    rows = [{"question": "Who flies?", "options": ["bees", "goats"], "answer": number} for number in (0, 1)]
    assert len(reading_of("bank.json", {"title": "Who is it?", "multipleChoice": rows}).records) == 2


def test_settings_are_no_bank():
    with pytest.raises(NoExercises):
        reading_of("package.json", {"name": "quiz", "scripts": {"test": "jest"}, "files": ["dist"]})


def test_objects_of_a_program_are_read_like_a_file():
    reading = read_objects([BEES, BOTH[1]], ReadOptions("en"))
    assert [record.content.inline for record in reading.records] == BOTH
