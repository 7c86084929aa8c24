import pytest

from corpus.models import Corpus, Section
from similarity import live
from similarity.models import Pair, Result
from similarity.run import across
from tests.factories import DATIVE, add_section, analyse
from tests.similarity.helpers import SHOPPING, WEATHER, change, pair, retire, rewrite, rule


@pytest.fixture
def course(corpus):
    sections = {"Dativ": DATIVE, "Wetter": WEATHER, "Einkaufen": [*SHOPPING, DATIVE[3]]}
    exercises = [add_section(corpus, title, lines) for title, lines in sections.items()]
    analyse(corpus)
    return exercises


def found():
    return sorted(Pair.objects.published().filter(section=None).values_list("a", "b", "revision_a", "score"))


def test_copies_and_twins_in_other_sections_are_found_with_their_exact_scores(corpus, course):
    dative, weather, shopping = course
    assert (pair(dative[3], shopping[5]).kind, pair(dative[3], shopping[5]).section) == ("exact", None)
    twins = pair(weather[0], shopping[3])
    assert twins.state == "open"
    assert twins.score == live.compare_exercises(corpus, [(weather[0], shopping[3])])[0].score


def test_a_conflict_across_sections_is_found(corpus):
    (one,) = add_section(corpus, "Dativ", ["Ich helfe [dem|den] Nachbarn."])
    (other,) = add_section(corpus, "Akkusativ", ["Ich helfe [den|dem] Nachbarn."])
    analyse(corpus)
    assert (pair(one, other).kind, pair(one, other).state) == ("conflict", "open")


@pytest.mark.parametrize(
    "edit",
    [
        lambda course: rewrite(course[1][1], "Was [kostet] ein Kilo Birnen?"),
        lambda course: rewrite(course[1][4], "Im Nebel [sieht] man nichts."),
        lambda course: retire(course[0][3]),
        lambda course: retire(course[0][0]),
        lambda course: change(course[1][0], section_id=course[2][0].section_id),
    ],
)
def test_mending_after_a_small_change_finds_what_a_new_search_finds(corpus, course, edit):
    result = Result.objects.get(section=None)
    rule(course[1][0], course[2][3], "repeat")
    edit(course)
    assert analyse(corpus).summary["across"] == "complete"
    mended = found()
    assert Result.objects.get(section=None) == result
    result.delete()
    analyse(corpus)
    assert found() == mended


def test_a_new_threshold_applies_across_sections(corpus, course):
    Corpus.objects.update(threshold=0.99)
    Section.objects.update(version=2)
    analyse(corpus)
    assert pair(course[1][0], course[2][3]).state == "low"


def test_the_run_stands_when_the_pass_fails_and_the_next_one_makes_up_for_it(corpus, monkeypatch):
    add_section(corpus, "Dativ", DATIVE)
    add_section(corpus, "Wetter", WEATHER)
    with monkeypatch.context() as patch:
        patch.setattr(across, "nearest_elsewhere", lambda *_: 1 / 0)
        summary = analyse(corpus).summary
    assert (summary["across"], summary["exercises"], found()) == ("failed", 11, [])
    assert "ZeroDivisionError" in summary["across_error"]
    assert analyse(corpus).summary["across"] == "complete"
    assert found()


def test_the_search_gives_way_to_an_edit_in_the_middle_of_a_step(corpus, course, monkeypatch):
    def interrupted(*arguments):
        retire(course[0][0])
        search(*arguments)
        pytest.fail("The search went on.")

    search = across.nearest_elsewhere
    Result.objects.filter(section=None).delete()
    with monkeypatch.context() as patch:
        patch.setattr("similarity.engine.checkpoints.ASK_SECONDS", 0)
        patch.setattr(across, "nearest_elsewhere", interrupted)
        assert analyse(corpus).summary["across"] == "waiting"
    assert analyse(corpus).summary["across"] == "complete"
