import pytest

from corpus.content import Content, Gap
from similarity.engine.planning.coverage import Form
from similarity.engine.planning.syllabus import Syllabus
from tests.contents import content
from tests.similarity.engine.planning.lessons import GENDER, demo_lesson, lesson_of


def test_a_small_set_of_answers_is_the_syllabus_whatever_their_capitals():
    syllabus = lesson_of(GENDER).syllabus
    assert (syllabus.forms, syllabus.classes, syllabus.is_whole) == (("der", "die", "das"), (), True)


def test_an_open_class_is_suggested_as_a_class():
    syllabus = demo_lesson("comp").syllabus
    assert (syllabus.forms, syllabus.classes) == ((), ("comparative",))
    assert demo_lesson("comp").coverage.form_counts() == {Form("comparative", is_class=True): 27}


def test_auxiliaries_are_listed_beside_the_class_of_participles():
    syllabus = demo_lesson("perf").syllabus
    assert {"ist", "sind", "habe", "hast"} <= set(syllabus.forms)
    assert syllabus.classes == ("participle",)


def test_the_empty_answer_is_a_form_and_a_stray_answer_is_none():
    assert set(demo_lesson("art", "Articles: a, an, the or no article").syllabus.forms) == {"a", "an", "the", ""}


def test_a_list_in_the_title_adds_the_forms_that_no_exercise_has():
    lesson = demo_lesson("pp", "Present perfect with for, since, yet and already")
    assert lesson.syllabus.forms == ("since", "for", "yet", "already")
    assert demo_lesson("pp", "Present perfect").syllabus.forms == ("since", "for")


def test_a_wrong_option_that_merely_stands_in_the_title_is_no_form():
    lines = ["Das Geschenk ist [für|mit] dich.", "Wir laufen [durch|mit] den Park.", "Er kommt [ohne|mit] seinen Hund."]
    assert "mit" not in lesson_of(lines, "Präpositionen mit Akkusativ: durch, für, ohne").syllabus.forms


def test_a_lone_answer_in_another_case_is_left_out():
    lines = [
        "Ich fahre mit [meinem] Bruder.",
        "Sie wohnt bei [ihrer] Tante.",
        "Er kommt aus [seinem] Zimmer.",
        "Wir sprechen von [unserem] Urlaub.",
        "Geh doch zu [deiner] Lehrerin!",
        "Ich suche [meinen] Schlüssel.",
    ]
    assert set(lesson_of(lines).syllabus.forms) == {"meinem", "ihrer", "seinem", "unserem", "deiner"}


def test_mixed_revision_facts_and_sums_have_no_syllabus():
    capitals = {"France": "Paris", "Peru": "Lima", "Kenya": "Nairobi", "Norway": "Oslo"}
    facts = [content(f"What is the capital of {land}?", "en", answer=city) for land, city in capitals.items()]
    sums = [content(f"What is {number} less {number - 2}?", "en", answer="2") for number in range(3, 12)]
    assert not any(each.syllabus for each in (demo_lesson("rest"), lesson_of(facts), lesson_of(sums)))


def test_bare_prompts_with_a_few_answers_have_a_syllabus():
    nouns = {"der": "Tisch Stuhl Hund", "die": "Lampe Tür Katze", "das": "Bett Haus Pferd"}
    prompts = [content(noun, answer=article) for article, some in nouns.items() for noun in some.split()]
    assert set(lesson_of(prompts).syllabus.forms) == set(nouns)


def test_a_written_syllabus_replaces_the_suggestion_and_tells_sie_from_Sie():
    written = Syllabus.written(["sie", "Sie", "-", "sie"], []).to_json()
    lesson = lesson_of(["Ich sehe [sie] oft.", "Darf ich [Sie] stören?", "Er mag [ihn] nicht."], written=written)
    assert lesson.syllabus.forms == ("sie", "Sie", "")
    assert [(use.row, use.form.text) for use in lesson.coverage.uses] == [(0, "sie"), (1, "Sie")]


@pytest.mark.parametrize(
    ("prefix", "kind", "trigger"),
    [("dat", "preposition", "seit"), ("modal", "subject", "wir"), ("adj", "article", "ein")],
)
def test_the_triggers_are_of_the_kind_that_decides_the_answers(prefix, kind, trigger):
    coverage = demo_lesson(prefix).coverage
    assert coverage.trigger_kind == kind
    assert trigger in coverage.trigger_counts()


def test_sentences_to_order_and_to_correct_count_under_their_task_types():
    order = Content("", (Gap("Morgen kommt das Paket"),), "de", tokens=("das", "kommt", "Paket", "Morgen"))
    correction = Content("Der Lampe ist kaputt.", (Gap("Die Lampe ist kaputt."),), "de", type="correction")
    uses = lesson_of([*GENDER, order, correction]).coverage.uses
    assert {(use.form.text, use.task) for use in uses if use.row >= len(GENDER)} == {
        ("das", "word order"),
        ("die", "correction"),
    }


def test_a_comparative_with_more_is_a_comparative():
    written = Syllabus.written([], ["comparative"]).to_json()
    lesson = lesson_of(["Gold is [more expensive] than silver."], language="en", written=written)
    assert lesson.coverage.form_counts() == {Form("comparative", is_class=True): 1}
