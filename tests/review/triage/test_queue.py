import pytest
from django.urls import reverse

from review.decisions import retirements
from review.triage import copies
from tests.contents import content
from tests.factories import add_section, analyse
from tests.review.triage.steps import TRAINS, active, say, waiting

CAKES = ["Am Sonntag [backt] Oma einen großen Kuchen.", "Am Sonntag [backt] Oma einen kleinen Kuchen."]
MARKUP = '<img src=x onerror="alert(1)">'


@pytest.fixture
def course(corpus):
    """A family, a pair of copies, a lone pair and a pair across sections."""
    first = add_section(corpus, "Dativ", [*TRAINS[:3], "Ich [heiße] Jonas und komme aus Wien."], level="A2")
    second = add_section(
        corpus, "Verben", [*CAKES, *["Es [regnet] seit Stunden."] * 2, "Ich [heiße] Jonas und komme aus Graz."]
    )
    analyse(corpus)
    return first + second


def test_the_filters_narrow_the_queue(corpus, reviewer, course):
    assert [entry.pair.kind for entry in waiting(corpus)][0] == "exact"
    counts = {
        (): 3,
        (("section", course[4].section_id),): 2,
        (("level", "A2"),): 1,
        (("kind", "exact"),): 1,
        (("score", 0.99),): 1,
        (("scope", "across"),): 1,
        (("scope", "across"), ("section", course[4].section_id)): 1,
        (("scope", "all"),): 4,
    }
    assert {filters: len(waiting(corpus, **dict(filters))) for filters in counts} == counts
    say(reviewer, course[4], course[5], "distinct")
    assert (len(waiting(corpus)), len(waiting(corpus, state="spared"))) == (2, 1)


def test_skipping_visits_each_entry_once_and_carries_the_filters(corpus, viewer, client_of, course):
    client, seen = client_of(viewer), []
    page = client.get(reverse("triage-next", args=[corpus.pk]), {"scope": "all"}, follow=True)
    while "next_url" in page.context:
        seen.append(page.request["PATH_INFO"])
        analyse(corpus, full=True)
        page = client.get(page.context["next_url"], follow=True)
    assert len(set(seen)) == len(seen) == 4
    assert page.request["QUERY_STRING"] == "scope=all"
    assert "You passed over 4 entries" in page.text


def test_a_refused_decision_shows_the_entry_again_with_the_reason(corpus, editor, client_of, course):
    a, b = course[4:6]
    back = reverse("triage-pair", args=[corpus.pk, a.pk, b.pk])
    choice = {"keep": "a", "token": "old", "back": back, "next": "/"}
    page = client_of(editor).post(reverse("decide-pair", args=[corpus.pk, a.pk, b.pk]), choice, follow=True)
    assert (page.request["PATH_INFO"], active([a, b])) == (back, [a, b])
    assert "Something changed" in page.text


def test_the_api_previews_and_resolves(corpus, editor, client_of, course):
    client, base = client_of(editor), f"/api/corpora/{corpus.pk}/"

    def post(path, body):
        return client.post(base + path, body, content_type="application/json")

    assert {entry["family_size"] for entry in client.get(f"{base}triage/").json()["results"]} == {3, None}
    family = f"families/{course[0].pk}/"
    preview = client.get(base + family, {"keep": course[1].pk}).json()
    assert post(family, {"token": preview["token"], "keep": [course[2].pk]}).status_code == 409
    assert post(family, {"token": preview["token"], "keep": [course[1].pk]}).json()["action"]["id"]

    post("triage/copies/", {"token": client.get(f"{base}triage/copies/").json()["token"]})
    pair = f"triage/pairs/{course[4].pk}/{course[5].pk}/"
    post(pair, {"keep": "b", "token": client.get(base + pair).json()["keep_b"]["token"]})
    post("triage/keep/", {"members": [course[3].pk, course[8].pk]})
    assert active(course) == [course[n] for n in (1, 3, 5, 6, 8)]
    assert client.get(f"{base}triage/").json()["count"] == 0


@pytest.mark.parametrize(
    "query", ["score=nan", "section=99999999999999999999", "state=x", "cut=2", "out=a", "at=e_1_1"]
)
def test_a_bad_address_is_refused_in_words(corpus, editor, client_of, course, query):
    path = "triage/next/" if query.startswith("at") else f"triage/families/{course[0].pk}/"
    page = client_of(editor).get(f"{corpus.get_absolute_url()}{path}?{query}", follow=True)
    assert [str(each).split(":")[0] for each in page.context["messages"]] == [query.split("=")[0].capitalize()]


def test_another_corpus_s_exercises_cannot_be_named(corpus, editor, outsider, client_of, course):
    theirs = add_section(type(corpus).start("Other", outsider.pk), "Dativ", TRAINS[3:])
    ids = ",".join(str(one.pk) for one in theirs)
    client = client_of(editor)
    assert "Taxi" not in client.get(reverse("family", args=[corpus.pk, course[0].pk]), {"members": ids}).text
    client.post(reverse("retire-exercises", args=[corpus.pk]), {"exercises": ids})
    assert active(theirs) == theirs


def test_markup_stays_text_on_every_page(corpus, editor, client_of):
    lines = [f"{MARKUP} Wir fahren mit [{MARKUP}|{MARKUP}x] {word}." for word in ("Zug", "Zug", "Bus", "Rad")]
    a, b, c, d = add_section(corpus, MARKUP, [content(each, instruction=MARKUP) for each in lines], level=MARKUP)
    add_section(corpus, f"{MARKUP}2", lines[:1])
    analyse(corpus)
    say(editor, a, c, "redundant", reason=MARKUP)
    retirements.retire(corpus, editor, retirements.plan(corpus, [(d, a)], retirements.Care.SINGLE))
    paths = [
        "triage/",
        "across/",
        "triage/copies/",
        f"triage/families/{a.pk}/",
        f"triage/pairs/{a.pk}/{b.pk}/",
        "sections/",
    ]
    paths += ["exercises/?state=all", f"exercises/{a.pk}/", f"exercises/{d.pk}/", f"exercises/{a.pk}/edit/?twin={c.pk}"]
    for path in paths:
        page = client_of(editor).get(corpus.get_absolute_url() + path).text
        assert "&lt;img" in page, path
        assert "<img src=x" not in page, path


@pytest.mark.parametrize("path", ["triage/", "across/", "triage/copies/", "exercises/", "exercises/add/", "sections/"])
def test_an_empty_corpus_says_what_to_do_next(corpus, editor, client_of, path):
    assert 'class="empty"' in client_of(editor).get(corpus.get_absolute_url() + path).text


def test_conflicting_keys_in_two_sections_wait_in_the_main_queue(corpus):
    for title, answer, wrong in (("Dativ", "dem", "den"), ("Reisen", "den", "dem")):
        add_section(corpus, title, [f"Wir fahren mit [{answer}|{wrong}] Zug."])
    analyse(corpus)
    assert [entry.pair.kind for entry in waiting(corpus)] == ["conflict"]


def test_before_the_analysis_the_queue_does_not_ask_for_an_import(corpus, editor, client_of):
    add_section(corpus, "Dativ", TRAINS)
    assert "The analysis has not finished" in client_of(editor).get(reverse("triage", args=[corpus.pk])).text


def test_copies_across_sections_are_the_same_with_and_without_an_analysis(corpus):
    for title, times in (("Dativ", 3), ("Reisen", 1), ("Verkehr", 1), ("Wiederholung", 2)):
        add_section(corpus, title, [*[TRAINS[0]] * times, f"{title} ist [ein] Thema."])
    unread = copies.preview(corpus, across=True)
    analyse(corpus)
    assert (len(unread.going), copies.preview(corpus, across=True).token) == (6, unread.token)
