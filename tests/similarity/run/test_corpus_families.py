import pytest
from django.apps import apps

from corpus.models import Corpus, Section
from dittograph.backup.tables import is_left_out
from similarity import live
from similarity.engine.scores import family_groups as engine
from similarity.models import Branch, CorpusFamily, Joining
from similarity.run import corpus_families
from tests.factories import DATIVE, add_section, analyse
from tests.similarity.helpers import SHOPPING, WEATHER, change, retire, rewrite

TRIPS = ["Wir fahren mit [dem] Rad nach Hamburg.", "Wir fahren mit [dem] Taxi nach Hamburg."]
RAIN = [f"Heute [regnet] es den ganzen {time}." for time in ("Morgen", "Vormittag", "Mittag", "Nachmittag")]


@pytest.fixture
def course(corpus):
    sections = {"Dativ": DATIVE, "Reisen": TRIPS + RAIN[:2] + SHOPPING[:3], "Wetter": RAIN[2:] + WEATHER[1:4]}
    exercises = [add_section(corpus, title, lines) for title, lines in sections.items()]
    analyse(corpus)
    return exercises


def found():
    return sorted(
        (sorted(pk for branch in one.branches.all() for pk in branch.members), round(one.score, 5), one.summary)
        for one in CorpusFamily.objects.all()
    )


def test_families_of_different_sections_are_joined_at_their_mean_pair_score(corpus, course):
    dative, trips, weather = course
    (members, score, summary), rain = found()
    assert members == [one.pk for one in dative[:3] + trips[:2]]
    assert rain[0] == [one.pk for one in trips[2:4] + weather[:2]]
    scores = [one.score for one in live.compare_exercises(corpus, [(a, b) for a in dative[:3] for b in trips[:2]])]
    assert score == pytest.approx(sum(scores) / 6, abs=1e-4)
    assert summary == "5 exercises drill “mit dem” + noun"
    assert analyse(corpus).summary["joining"] == "joined 4 of 4 into 2"


def test_lone_exercises_join_a_family_or_make_one_but_two_alone_are_only_a_pair(corpus):
    lessons = [
        [*DATIVE[:3], "Hier [darf] man nicht rauchen.", RAIN[0]],
        [TRIPS[0], "Hier [darf] man nicht parken.", RAIN[1]],
        [TRIPS[1], "Hier [darf] man nicht essen.", SHOPPING[0]],
    ]
    for number, lines in enumerate(lessons):
        add_section(corpus, f"Lektion {number}", lines)
    analyse(corpus)
    assert sorted(CorpusFamily.objects.values_list("size", "section_count")) == [(3, 3), (5, 3)]


def test_the_pruned_search_finds_them_too(corpus, course, monkeypatch):
    exact = found()
    monkeypatch.setattr(engine, "EXACT_FAMILIES", 0)
    Joining.objects.all().delete()
    analyse(corpus)
    assert found() == exact


def test_it_reports_when_it_joins_nothing(corpus):
    add_section(corpus, "Dativ", DATIVE)
    assert analyse(corpus).summary["joining"] == "joined 0; no two sections have a family"
    rain, dative = add_section(corpus, "Wetter", RAIN[:2]), corpus.exercises.order_by("pk")[:3]
    report = analyse(corpus).summary["joining"]
    scores = [one.score for one in live.compare_exercises(corpus, [(a, b) for a in dative for b in rain])]
    assert report == f"joined 0; the closest were {sum(scores) / 6:.2f}"


@pytest.mark.parametrize(
    "edit",
    [
        lambda course: rewrite(course[1][4], "Wir fahren mit [dem] Schiff nach Hamburg."),
        lambda course: rewrite(course[1][0], "Im Nebel [sieht] man nichts."),
        lambda course: retire(course[0][0]),
        lambda course: [change(one, section_id=course[2][0].section_id) for one in course[0][:2]],
    ],
)
def test_an_edit_replaces_only_the_families_that_it_changes(corpus, course, edit):
    before, untouched = found(), CorpusFamily.objects.get(size=4)
    edit(course)
    analyse(corpus)
    after = found()
    assert after != before
    assert CorpusFamily.objects.filter(pk=untouched.pk).exists()
    Joining.objects.all().delete()
    analyse(corpus)
    assert found() == after


def test_an_edit_outside_every_family_reads_no_features(corpus, course, monkeypatch):
    monkeypatch.delattr(corpus_families, "read_features")
    rewrite(course[2][4], "Im Nebel [sieht] man nichts.")
    assert analyse(corpus).summary["joining"] == "joined 4 of 4 into 2"


def test_it_gives_way_to_an_edit_and_the_next_run_makes_up_for_it(corpus, course, monkeypatch):
    before, summaries = found(), corpus_families._summaries
    retire(course[0][0])
    with monkeypatch.context() as patch:
        patch.setattr(corpus_families, "_summaries", lambda groups: retire(course[2][4]) or summaries(groups))
        assert analyse(corpus).summary["joining"] == "waiting"
    assert found() == before
    analyse(corpus)
    assert found()[0][0] == before[0][0][1:]


def test_when_it_fails_the_run_stands(corpus, course, monkeypatch):
    retire(course[0][0])
    with monkeypatch.context() as patch:
        patch.setattr(engine, "join", lambda *_: 1 / 0)
        summary = analyse(corpus).summary
    assert (summary["joining"], summary["across"], summary["exercises"]) == ("failed", "complete", 17)
    assert analyse(corpus).summary["joining"] == "joined 4 of 4 into 2"


def test_a_higher_threshold_parts_them_and_leaves_no_old_rows(corpus, course):
    Corpus.objects.update(threshold=0.99)
    Section.objects.update(version=99)
    analyse(corpus)
    assert (found(), Joining.objects.count(), Branch.objects.count()) == ([], 1, 0)


@pytest.mark.parametrize("name", ["Joining", "CorpusFamily", "Branch", "Vector"])
def test_backups_leave_out_what_can_be_made_again(name):
    assert is_left_out(apps.get_model("similarity", name))
