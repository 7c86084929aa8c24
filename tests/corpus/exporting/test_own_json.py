"""JSON comes back in its own shape and spacing."""

import json
from pathlib import Path

import pytest

from corpus.content import Gap
from corpus.errors import Refused
from tests.review.transfer.banks import NEW

BANKS = Path(__file__).resolve().parents[4] / "shared" / "banks"
APP = """{
  "version": 1.50,
  "lessons": [
    {
      "title": "Sein",
      "questions": [
        { "id": 7, "question": "Ich ____ müde.", "options": ["bist", "bin", "ist"], "correctIndex": 1, "xp": 1e1 },
        { "id": 8, "question": "Du ____ spät dran.", "options": ["bist", "bin"], "correctIndex": 0, "xp": 5 },
        { "id": 9, "question": "Er ____ zu Hause.", "options": ["bist", "ist"], "correctIndex": 1, "xp": 5 }
      ]
    },
    {
      "title": "Haben",
      "questions": [
        { "id": 10, "question": "Wir ____ Hunger.", "options": ["haben", "habt"], "correctIndex": 0, "xp": 5 }
      ]
    }
  ]
}
"""


def test_only_what_changed_is_written_anew(bank):
    bank.load(APP.encode(), "app.json")
    bank.edit("Ich [bin] müde.", "Es [ist|bin] spät.")
    bank.retire("Er [ist] zu Hause.")
    lines = APP.split("\n")
    lines[6] = lines[6].replace("Ich ____ müde", "Es ____ spät").replace('"bist", ', "")
    lines[7:9] = [lines[7].rstrip(",")]
    assert (bank.export("own").decode(), bank.losses("own")) == ("\n".join(lines), "")


def test_exercises_are_reordered_moved_and_added_within_their_lessons(bank):
    bank.load(APP.encode(), "app.json")
    first, second, third, last = bank.lines
    bank.reorder([third, first])
    bank.change(bank.find(second), section_id=bank.find(last).section_id, position=9)
    added = bank.write("Ihr [seid|sind] hier.")
    bank.write(NEW)
    lessons = json.loads(bank.export("own"))["lessons"]
    assert [[each["id"] for each in lesson["questions"]] for lesson in lessons] == [[9, 7, f"dg-{added.pk}"], [10, 8]]
    new = lessons[0]["questions"][-1]
    assert (new["question"], new["options"][new["correctIndex"]]) == ("Ihr ____ hier.", "seid")
    assert f"from the change list. 1 exercise: {NEW}" in bank.losses("own")


@pytest.mark.parametrize(
    ("before", "gaps", "after"),
    [
        (
            {"options": [{"text": "bist", "correct": False, "why": "du"}, {"text": "bin", "correct": True}]},
            [Gap("bist", (), ("bin", "ist"))],
            {
                "options": [
                    {"text": "bist", "correct": True, "why": "du"},
                    {"text": "bin", "correct": False},
                    {"text": "ist", "correct": False},
                ]
            },
        ),
        (
            {"options": {"a": "bist", "b": "bin"}, "answer": "b"},
            [Gap("war", (), ("bist", "bin"))],
            {"options": {"a": "bist", "b": "bin", "c": "war"}, "answer": "c"},
        ),
        ({"answer": "bin"}, [Gap("war", (), ("ist",))], {"answer": "war", "distractors": ["ist"]}),
        ({"answers": ["bin"]}, [Gap("bin", ("war",))], {"answers": ["bin"], "alternatives": ["war"]}),
        (
            {
                "options": [{"id": "a", "text": "bist"}, {"id": "b", "text": "ist"}, {"id": "c", "text": "bin"}],
                "answer": "c",
            },
            [Gap("bin", (), ("ist",))],
            {"options": [{"id": "b", "text": "ist"}, {"id": "c", "text": "bin"}], "answer": "c"},
        ),
        ({"answer": 12}, [Gap("13")], {"answer": 13}),
        (
            {"gaps": [{"answer": "bin", "options": ["bist", "bin"], "points": 2}]},
            [Gap("war", (), ("bist",))],
            {"gaps": [{"answer": "war", "options": ["bist", "war"], "points": 2}]},
        ),
        ({"data": {"answer": "bin", "xp": 1}}, [Gap("war")], {"data": {"answer": "war", "xp": 1}}),
    ],
)
def test_answers_are_edited_in_the_files_own_shape(bank, before, gaps, after):
    bank.load([{"text": "Ich ___ da."} | before], language="de")
    bank.revise(bank.lines[0], gaps=tuple(gaps))
    assert (json.loads(bank.export("own")), bank.losses("own")) == ({"text": "Ich ___ da."} | after, "")


def test_a_file_whose_key_stands_apart_is_refused_rather_than_put_out_of_step(bank):
    questions = [{"question": text} for text in ("Ich ___ müde.", "Du ___ spät dran.", "Er ___ zu Hause.")]
    bank.load(json.dumps({"questions": questions, "answers": ["bin", "bist", "ist"]}).encode(), "app.json")
    bank.retire(bank.lines[0])
    with pytest.raises(Refused, match="change list"):
        bank.export("own")


def test_so_is_a_line_whose_key_stands_apart(bank):
    def line(*texts):
        questions = [{"question": text, "options": ["bin", "bist"]} for text in texts]
        return {"questions": questions, "answers": ["bin", "bist"]}

    bank.load([line("Ich ___ müde.", "Du ___ spät dran."), line("Ich ___ zu Hause.", "Du ___ nett.")])
    bank.retire(bank.lines[0])
    with pytest.raises(Refused, match="change list"):
        bank.export("own")


@pytest.mark.skipif(not BANKS.exists(), reason="The banks in ../shared are absent.")
@pytest.mark.parametrize("name", ["de-telc-cloze", "es-nexo-mixed", "ja-jlpt"])
def test_a_real_bank_takes_an_edit_to_every_exercise_and_nothing_else_changes(bank, name):
    lines = (BANKS / f"{name}.jsonl").read_bytes().splitlines(keepends=True)[::7]
    bank.load(b"".join(lines))
    for exercise in bank.active:
        bank.revise(exercise, text=f"Neu: {exercise.content.text}")
    assert bank.export("own") == b"".join(line.replace(b'"text": "', b'"text": "Neu: ') for line in lines)
