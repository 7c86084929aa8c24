import pytest

from similarity.engine.planning.briefs import Brief, brief
from tests.contents import content
from tests.similarity.engine.builders import analyse
from tests.similarity.engine.demo import demo_sections

NOTHING = ((),) * 6


def demo_brief(prefix):
    section = demo_sections()[prefix]
    return brief(section.contents, section.tags)


def brief_of(exercises, language="de"):
    section = analyse(exercises, language)
    return brief(section.contents, section.tags)


def labels(findings):
    return [finding.label for finding in findings]


def test_an_over_clustered_section_is_told_its_answers_frames_and_words():
    found = demo_brief("dat")
    assert labels(found.answers) == ["“dem”", "“einem”", "“zur”"]
    assert str(found.frames[0]) == "“mit dem” + noun: 11 of 30 exercises"
    assert labels(found.frames)[1:3] == ["“seit einem” + noun", "“Ich gehe …”"]
    assert {"“fahren”", "“gehe”", "“Jahr”"} <= set(labels(found.words))
    assert {"“zum”", "“einer”"} <= set(labels(found.only_distractors))


def test_a_scaffold_is_told_its_frame_length_and_gap_position():
    found = demo_brief("comp")
    assert labels(found.frames) == ["“is” + comparative + “than”"]
    assert labels(found.lengths + found.gap_positions) == ["7 words", "as word 4"]
    assert not found.answers + found.words + found.only_distractors


def test_forms_that_are_never_right_are_named():
    found = demo_brief("pp")
    assert labels(found.answers) == ["“since”"]
    assert labels(found.only_distractors) == ["“yet”", "“already”"]


@pytest.mark.parametrize("prefix", ["perf", "rest", "konj"])
def test_a_varied_section_has_nothing_overused(prefix):
    assert demo_brief(prefix) == Brief(*NOTHING)


def test_evenly_used_answers_are_not_overused():
    nouns = {"der": "Tisch Stuhl Hund Baum", "die": "Lampe Tür Katze Blume", "das": "Bett Haus Pferd Buch"}
    found = brief_of([f"{noun}: [{article}]" for article, some in nouns.items() for noun in some.split()])
    assert not found.answers
    assert labels(found.gap_positions) == ["at the very end"]


def test_an_opening_that_is_also_a_frame_is_named_once():
    found = brief_of(["Ich [habe] Hunger.", "Ich [habe] nie Zeit.", "Ich [habe] zwei Kinder.", "Ich [habe] es eilig."])
    assert labels(found.frames) == ["“ich habe”"]


def test_passages_are_counted_in_gaps():
    found = brief_of(["Tom [ist] müde, Eva [ist] wach.", "Es [ist] spät, und der Bus [ist] weg."])
    assert str(found.answers[0]) == "“ist”: 4 of 4 gaps"


def test_a_misspelling_made_up_for_one_answer_is_not_a_missing_form():
    lines = ["Ich habe es [gehört].", "Wer hat das [gehört]?", "Sie hat Musik [gehört]."]
    assert not brief_of([content(line, distractors=["gehoren"]) for line in lines]).only_distractors


def test_a_language_without_a_pipeline_gets_a_brief_too():
    lines = ["Mimi [ninasoma] kitabu.", "Wewe [unasoma] kitabu.", "Yeye [anasoma] kitabu.", "Sisi [tunasoma] kitabu."]
    assert labels(brief_of(lines, "sw").words) == ["“kitabu”"]


@pytest.mark.parametrize("lines", [[], ["[Hallo]"], ["[]"]])
def test_a_tiny_section_has_nothing_overused(lines):
    assert brief_of(lines) == Brief(*NOTHING)


def test_questions_without_a_gap_have_no_gap_position():
    questions = [content(f"Wie viel ist {number} mal zwei?", answer=str(2 * number)) for number in range(10)]
    assert not brief_of(questions).gap_positions
