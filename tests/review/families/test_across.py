import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from similarity.engine.scores import family_groups as engine
from similarity.run import analysis, corpus_families
from similarity.runs import queue_run, see_through
from tests.factories import DATIVE, add_section, analyse
from tests.similarity.helpers import retire
from tests.similarity.run.test_corpus_families import RAIN, TRIPS


@pytest.fixture
def get(corpus, viewer, client_of):
    client = client_of(viewer)
    return lambda path="", root="": client.get(f"{root}/corpora/{corpus.pk}/{'across/' * bool(root)}families/{path}")


@pytest.fixture
def whole(corpus, viewer, client_of):
    client = client_of(viewer)
    return lambda one: client.get(f"/corpora/{corpus.pk}/families/{one.pk}/?across=true")


@pytest.fixture
def trips(corpus, dative):
    exercises = add_section(corpus, "<b>Reisen</b>", TRIPS)
    analyse(corpus)
    return exercises


def test_the_tab_shows_each_family_with_its_sections_summary_and_words(get, whole, trips):
    assert "5 exercises drill “mit dem” + noun" in get().text
    for page in (get().text, whole(trips[1]).text):
        for text in ("Dativ", "&lt;b&gt;Reisen", "Taxi"):
            assert text in page
        assert "<b>Reisen" not in page


def test_the_api_lists_families_their_branches_and_the_report(get, dative, trips):
    (family,) = get(root="/api").json()["results"]
    assert (family["size"], family["section_count"]) == (5, 2)
    branches = get(f"{family['exercise']}/", "/api").json()["results"]
    assert [{one["id"] for one in branch["exercises"]} for branch in branches] == [
        {one.pk for one in some} for some in (dative[:3], trips)
    ]
    assert get("report/", "/api").json()["joining"]["report"] == "joined 2 of 2 into 1"
    assert get(f"?section={trips[0].section_id}&order=score", "/api").json()["count"] == 1
    assert get("?section=99999", "/api").json()["count"] == 0
    assert get("?order=colour", "/api").status_code == 400
    assert get(f"{dative[4].pk}/", "/api").status_code == 404


def test_a_retired_exercise_leaves_the_page_at_once(get, trips):
    retire(trips[1])
    page = get().text
    assert "Taxi" not in page
    assert "The corpus has changed" in page


def test_a_family_stays_on_show_while_a_full_analysis_joins_it_again(
    transactional_db, get, whole, corpus, trips, monkeypatch
):
    seen, join = [], corpus_families.join_part

    def look_and_join(part, reader):
        seen.extend([whole(trips[1]), get(f"{trips[1].pk}/", "/api"), get()])
        join(part, reader)

    monkeypatch.setitem(analysis._STEPS, "join", look_and_join)
    see_through(queue_run(corpus, full=True))
    assert [(answer.status_code, "Taxi" in answer.text) for answer in seen] == [(200, True)] * 3
    assert not corpus.results.filter(current=False).exists()


def test_a_family_that_is_not_joined_yet_has_a_page_that_waits_for_it(whole, corpus, dative):
    trips = add_section(corpus, "Reisen", TRIPS)
    assert "appears here with the next analysis" in whole(trips[1]).text


def test_an_empty_tab_says_why(get, corpus):
    assert "are not ready yet" in get().text
    add_section(corpus, "Dativ", DATIVE)
    add_section(corpus, "Wetter", RAIN)
    analyse(corpus)
    assert "The closest two families of different sections score 0." in get().text


def test_the_page_says_when_the_pass_failed(get, corpus, dative, monkeypatch):
    add_section(corpus, "Reisen", TRIPS)
    monkeypatch.setattr(engine, "join", lambda *_: 1 / 0)
    analyse(corpus)
    assert "The families could not be grouped" in get().text
    assert get("report/", "/api").json()["state"] == "failed"


def test_more_families_take_no_more_queries(get, corpus, trips):
    with CaptureQueriesContext(connection) as one:
        get()
    count = len(one)
    add_section(corpus, "Regen", RAIN[:2])
    add_section(corpus, "Wetter", RAIN[2:])
    analyse(corpus)
    with CaptureQueriesContext(connection) as two:
        assert "regnet" in get().text
    assert len(two) == count


def test_an_outsider_sees_nothing(corpus, trips, outsider, client_of):
    for url in (f"/corpora/{corpus.pk}/families/", f"/api/corpora/{corpus.pk}/across/families/"):
        assert client_of(outsider).get(url).status_code == 404
