import re

import pytest

from similarity.engine.planning.syllabus import Syllabus
from tests.contents import content
from tests.exercises_of_each_type import EACH_TYPE
from tests.similarity.engine.builders import analyse
from tests.similarity.engine.demo import demo_sections
from tests.similarity.engine.planning.lessons import GENDER, brief_of, demo_lesson, lesson_of, texts

NEGATION = [
    *("Ich komme heute [nicht|kein].", "Das stimmt [nicht|kein].", "Warum schläfst du [nicht|kein]?"),
    *("Der Film war [nicht|kein] gut.", "Sie wohnt [nicht|kein] mehr hier.", "Bitte [nicht|kein] rauchen!"),
    *("Wir haben [kein|nicht] Auto.", "Er trinkt [kein|nicht] Bier.", "Hier gibt es [kein|nicht] Kino."),
]


@pytest.mark.parametrize(("lines", "forms"), [(GENDER, ["der", "die", "das"]), (NEGATION, ["nicht", "kein"])])
def test_the_forms_that_a_section_teaches_are_never_overused(lines, forms):
    brief = brief_of(lesson_of(lines))
    assert re.findall("“(.*?)”", brief.teaches) == forms
    assert not brief.overused_answers
    (only_these,) = texts(brief.to_avoid)
    assert only_these.startswith("Any answer in a gap but")
    assert f"on “{forms[-1]}”" in brief.to_have[0].text


def test_the_forms_of_one_word_are_not_called_rare_when_together_they_are_common():
    lines = [*NEGATION[:3], NEGATION[6], "Ich habe [keine|nicht] Zeit.", "Sie hat [keinen|nicht] Hunger."]
    wishes = texts(brief_of(lesson_of(lines)).to_have)
    assert wishes == ["All as gaps with options to choose from."]


def test_a_word_class_is_not_asked_for_where_it_is_only_a_part_of_the_vocabulary():
    nouns = ["Hut", "Tisch", "Stuhl", "Schrank", "Mantel", "Koffer", "Teller", "Löffel"]
    lines = [f"Dort steht ein [{noun}]." for noun in nouns]
    assert any("on nouns" in wish for wish in texts(brief_of(lesson_of(lines)).to_have))
    lines += [f"Er trägt ein [{colour}]es Hemd." for colour in ("blau", "braun", "gelb", "rot", "weiß", "grün", "grau")]
    lesson = lesson_of(lines)
    assert "noun" in lesson.syllabus.classes
    assert not any("on nouns" in wish for wish in texts(brief_of(lesson).to_have))


def test_a_dative_section_hears_nothing_of_its_accusative_distractors():
    brief = brief_of(demo_lesson("dat"))
    said = " ".join([brief.teaches, *texts(brief.to_have), *texts(brief.to_avoid)])
    assert not {"einen", "den", "mich", "wen"} & set(re.findall(r"\w+", said))
    assert "“die”" not in said
    assert "with the gap after “außer”, “bei”, “nach” or “von”" in said
    assert "The pattern “mit [dem] … nach”" in said


@pytest.mark.parametrize("prefix", sorted(demo_sections()))
def test_no_brief_asks_for_a_form_outside_the_syllabus_or_for_more_than_its_batch(prefix):
    brief = brief_of(demo_lesson(prefix), target=40)
    on_forms = [
        wish for wish in brief.to_have if len(wish.traits) == 1 and wish.traits[0] in brief.lesson.coverage.forms
    ]
    assert sum(wish.wanted for wish in on_forms) <= brief.diagnosis.to_write
    assert all(0 < wish.wanted <= brief.diagnosis.to_write for wish in brief.to_have)
    named = {form for wish in brief.to_have for form in re.findall(r"^\D*\d* on “(.*?)”", wish.text)}
    assert named <= set(brief.syllabus.forms)


def test_a_form_that_the_planner_adds_is_asked_for():
    written = Syllabus.written(["nicht", "kein", "keine"], []).to_json()
    brief = brief_of(lesson_of(NEGATION, written=written), target=9)
    assert brief.diagnosis.condition == "unevenly covered"
    assert texts(brief.to_have)[0] == "All on “keine”."


def test_a_healthy_section_is_told_nothing():
    brief = brief_of(demo_lesson("rest"))
    assert (brief.task, brief.teaches, brief.to_have, brief.to_avoid) == ("Nothing needs writing.", "", [], [])


def test_a_quiz_that_is_mostly_true_is_asked_for_false_statements():
    facts = "Bees dance|Iron rusts|Owls hunt at night|Ice floats|Cork is bark|Mars has moons|Bats fly|Salt dissolves"
    statements = [content(f"{fact}.", "en", answer="true") for fact in facts.split("|")]
    assert texts(brief_of(lesson_of(statements), target=12).to_have) == [
        "All as true-or-false exercises.",
        "At least 2 false, since 8 of its 8 statements are true.",
    ]


def test_examples_are_outside_the_crowded_frames_and_differ_in_form():
    brief = brief_of(demo_lesson("dat"))
    rows = list(brief.examples())[:3]
    assert not {row for drill in brief.lesson.variety.drills for row in drill.members} & set(rows)
    assert len({brief.contents[row].gaps[0].answer for row in rows}) == 3


def test_drafts_are_checked_against_each_wish():
    brief = brief_of(lesson_of(GENDER), target=17)
    drafts = analyse(["Wo steht [das] Auto?", "[Das] Brot ist alt.", "Ich helfe [dem] Mann."])
    outcomes = {each.wish.text.partition(", as in")[0]: each for each in brief.outcomes(drafts.contents, drafts.tags)}
    assert {text: (each.is_met, each.rows) for text, each in outcomes.items()} == {
        "3 new exercises.": (True, [0, 1, 2]),
        "At least 2 on “das”": (True, [0, 1]),
        "At least 1 on “die”": (False, []),
        "All as gaps where the learner types the answer.": (True, [0, 1, 2]),
        "Any answer in a gap but “der”, “die” or “das”.": (False, [2]),
    }


def test_a_draft_in_a_crowded_frame_is_named():
    drafts = analyse(["Oma reist mit [dem] Flugzeug nach Rom.", "Oma spielt mit [dem] Enkel Karten."])
    outcomes = brief_of(demo_lesson("dat")).outcomes(drafts.contents, drafts.tags)
    assert next(each for each in outcomes if "mit [dem] … nach" in each.wish.text).rows == [0]


@pytest.mark.parametrize("lines", [[], ["[Hallo]"], ["[]"], ["[a][b]"] * 9, list(EACH_TYPE.values())])
def test_any_section_gets_a_brief(lines):
    lesson = lesson_of(lines)
    brief = brief_of(lesson)
    assert brief.task.startswith("Write")
    assert brief.outcomes(lesson.contents, lesson.tags)[0].count == len(lines)
    assert len(list(brief.examples())) == len(lines) - len(brief.diagnosis.spare)
