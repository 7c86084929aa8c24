import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from corpus.models import Corpus
from review.decisions import duplicates, locks
from tests.contents import content
from tests.factories import add_section, analyse, find
from tests.review.triage.steps import CAKES, CONFLICT, OTHERS, REUSE, TRAINS, active, kinds, rewrite, say

MARKUP = '<img src=x onerror="alert(1)">'


@pytest.fixture
def course(corpus):
    """One finding of each kind, and a twin across sections."""
    first = add_section(corpus, "Dativ", [*CONFLICT, TRAINS[0], TRAINS[0], OTHERS[0]], level="A2")
    second = add_section(corpus, "Verben", [*CAKES, *REUSE, OTHERS[0]])
    analyse(corpus)
    return first + second


@pytest.fixture
def api(corpus, editor, client_of):
    client, base = client_of(editor), f"/api/corpora/{corpus.pk}/"

    def ask(path, **body):
        return client.post(base + path, body, content_type="application/json") if body else client.get(base + path)

    return ask


def press(client, page, **choice):
    form = {"token": page.context["shown"].token, "next": page.context["next_url"], "back": page.context["back_url"]}
    return client.post(page.context["back_url"], form | choice, follow=True)


def test_each_tier_is_worked_to_its_end_and_then_offers_the_next(corpus, editor, client_of, course):
    client = client_of(editor)
    page = client.get(client.get(reverse("triage", args=[corpus.pk])).context["start_url"], follow=True)
    assert "This needs your judgement" in page.text
    page = press(client, page, retire=course[1].pk)
    assert "Retire the 2nd and keep the other." in page.text
    page = press(client, page)
    assert "stand in different sections" in page.text
    assert "Keep both if the repeat is meant." in page.text
    page = press(client, page)
    assert reverse("export", args=[corpus.pk]) + '">Export the exercises' in page.text
    assert ("To fix: all done" in page.text, "3 of 3 done" in page.text) == (True, True)
    assert page.context["following"].tier.title == "Worth a look"
    assert active(course) == [one for one in course if one not in (course[1], course[3])]
    done = client.get(reverse("triage", args=[corpus.pk]), {"tier": "fix", "state": "done"})
    assert [entry.state for entry, *_ in done.context["rows"]] == ["retired", "retired", "kept"]
    assert "This is done" in client.get(done.context["rows"][0][2]).text


def test_skipping_visits_each_entry_once_and_carries_the_filters(corpus, viewer, client_of, course):
    client, seen = client_of(viewer), []
    page = client.get(reverse("triage-next", args=[corpus.pk]), {"tier": "fix", "level": "A2"}, follow=True)
    while "skip_url" in page.context:
        seen.append(page.context["entry"])
        analyse(corpus, full=True)
        page = client.get(page.context["skip_url"], follow=True)
    assert len(set(seen)) == len(seen) == 3
    assert (page.context["filters"]["level"], "You passed over 3 findings" in page.text) == ("A2", True)


def test_a_refused_decision_shows_the_entry_again_with_the_reason(corpus, editor, client_of, course):
    client = client_of(editor)
    page = client.get(reverse("triage-next", args=[corpus.pk]), {"finding": "duplicate"}, follow=True)
    rewrite(editor, course[2], CAKES[0])
    again = press(client, page)
    assert (again.context["entry"], "Something changed" in again.text) == (page.context["entry"], True)
    assert active(course) == course


def test_an_entry_and_the_bulk_preview_show_hints_tasks_and_the_keeper_s_merit(corpus, editor, client_of):
    lines = [content(line, hint="Verkehrsmittel") for line in (TRAINS[0].rstrip("."), TRAINS[0])]
    add_section(corpus, "Dativ", lines)
    find(corpus)
    client = client_of(editor)
    entry = client.get(reverse("triage-next", args=[corpus.pk]), follow=True).text
    assert "It has more of its punctuation." in entry
    for page in (entry, client.get(reverse("duplicates", args=[corpus.pk])).text):
        assert (page.count("Verkehrsmittel"), page.count("Gap, typed")) == (2, 2)


def test_the_overview_leads_with_the_counts_and_leads_to_the_findings_of_a_section(corpus, viewer, client_of, course):
    page = client_of(viewer).get(corpus.get_absolute_url())
    assert [each.waiting for each in page.context["tallies"]] == [3, 1, 1]
    assert [dict(row.findings) for row, _ in page.context["rows"]] == [{"fix": 3}, {"fix": 1, "look": 1, "reuse": 1}]
    assert f"?section={course[0].section_id}&amp;tier=fix" in page.text


def test_the_overview_says_what_to_do_next_and_how_far_the_work_has_come(corpus, editor, client_of, course):
    def overview():
        context = client_of(editor).get(corpus.get_absolute_url()).context
        return context["steps"][0].title, context["tallies"][0].done, context["progress"].retired

    assert overview() == ("Fix 2 findings", 0, 0)
    assert "The other 1 under “To fix”" in client_of(editor).get(corpus.get_absolute_url()).text
    duplicates.clear(corpus, editor, plan := duplicates.sure(corpus), plan.token)
    assert overview() == ("Fix 1 finding", 1, 1)
    corpus.entries.filter(kind="conflict").update(state="kept")
    assert overview() == ("Check 1 duplicate", 2, 1)
    corpus.entries.filter(kind__in=("conflict", "duplicate")).update(state="kept")
    assert overview() == ("Export the exercises", 3, 1)


def test_clearing_is_offered_only_while_it_would_retire_something(corpus, editor, client_of, course):
    def is_offered():
        return "Clear the sure duplicates" in client_of(editor).get(reverse("triage", args=[corpus.pk])).text

    assert is_offered()
    locks.lock(corpus, editor, course, True)
    assert not is_offered()


def test_the_api_lists_findings_and_acts_on_them(corpus, api, course):
    listed = api("findings/").json()["results"]
    assert [(each["finding"], each["tier"], each["retire"]) for each in listed] == [
        ("conflict", "fix", []),
        ("duplicate", "fix", [course[3].pk]),
        ("duplicate", "fix", []),
        ("variant", "look", []),
        ("reuse", "reuse", []),
    ]
    paths = [f"findings/{each['id']}/" for each in listed]
    tokens = [api(path).json()["token"] for path in paths]
    assert api(paths[1], token="old").status_code == 409
    assert [api(path, token=token).status_code for path, token in zip(paths, tokens, strict=True)] == [409, *[200] * 4]
    assert api(paths[0], token=tokens[0], retire=course[5].pk).status_code == 409
    only = api(f"{paths[0]}?only={course[0].pk}").json()
    assert api(paths[0], token=only["token"], only=course[0].pk).json()["action"]["id"]
    assert active(course) == [one for one in course if one not in (course[1], course[3])]
    assert [(each["waiting"], each["done"]) for each in api("findings/counts/").json()] == [(0, 3), (0, 1), (0, 1)]
    assert api("findings/?state=done").json()["count"] == 5


def test_a_program_that_follows_the_queue_of_pairs_comes_to_an_end_and_retires_only_duplicates(corpus, api, course):
    more = add_section(
        corpus, "Reisen", [f"Im Sommer fliegt {who} immer [nach] Portugal." for who in ("Eva", "Tim", "Ida")]
    )
    analyse(corpus)
    assert [each["pair"]["kind"] for each in api("triage/?kind=exact&scope=all&score=0.99").json()["results"]] == [
        "exact"
    ] * 2
    for _ in range(10):
        for entry in api("triage/?scope=all").json()["results"][:1]:
            a, b = (entry["pair"][side]["id"] for side in "ab")
            plans = api(path := f"triage/pairs/{a}/{b}/").json()
            if (side := plans["suggested"]) in ("a", "b"):
                api(path, keep=side, token=plans[f"keep_{side}"]["token"])
            else:
                api("triage/keep/", members=[a, b])
    assert (kinds(corpus), active(course + more)) == ([], [one for one in course + more if one != course[3]])
    assert api("triage/?state=kept").json()["count"] > 0


def test_the_api_clears_the_sure_duplicates_before_there_is_any_score(corpus, api):
    a, b = add_section(corpus, "Dativ", [TRAINS[0], TRAINS[0].rstrip(".")])
    find(corpus)
    plan = api("triage/copies/").json()
    assert [(each["exercise"], each["keeper"], each["score"]) for each in plan["going"]] == [(b.pk, a.pk, None)]
    assert api("triage/").json()["results"][0]["pair"]["score"] is None
    api("triage/copies/", token=plan["token"])
    assert active([a, b]) == [a]


@pytest.mark.parametrize("query", ["section=99999999999999999999", "tier=x", "scope=x", "at=e_1", "at=nan_1"])
def test_a_bad_address_is_refused_in_words(corpus, editor, client_of, query):
    page = client_of(editor).get(f"{corpus.get_absolute_url()}triage/next/?{query}", follow=True)
    assert [str(each).split(":")[0] for each in page.context["messages"]] == [query.split("=")[0].capitalize()]


def test_another_corpus_s_findings_and_exercises_cannot_be_named(corpus, editor, outsider, client_of, api, course):
    theirs = add_section(other := Corpus.start("Other", outsider.pk), "Dativ", [TRAINS[3]] * 2)
    find(other)
    ids, client = ",".join(str(one.pk) for one in theirs), client_of(editor)
    assert api(f"findings/{other.entries.get().pk}/").status_code == 404
    assert "Taxi" not in client.get(reverse("finding", args=[corpus.pk, other.entries.get().pk]), follow=True).text
    assert "Taxi" not in client.get(reverse("family", args=[corpus.pk, course[0].pk]), {"members": ids}).text


def test_markup_stays_text_on_every_page(corpus, editor, client_of):
    lines = [f"Wir fahren morgen mit [{MARKUP[:10]}|x] {word}." for word in ("Zug", "Zug", "Bus", "Rad")]
    a, _, c, _ = add_section(corpus, MARKUP, lines, level=MARKUP)
    add_section(corpus, f"{MARKUP}2", lines[:1])
    analyse(corpus)
    say(editor, a, c, "redundant", reason=MARKUP)
    for path in (
        "triage/",
        "triage/next/",
        "triage/duplicates/",
        f"families/{a.pk}/?count=1",
        "families/",
    ):
        page = client_of(editor).get(corpus.get_absolute_url() + path, follow=True).text
        assert ("&lt;img" in page, "<img src=x" in page) == (True, False), path


@pytest.mark.parametrize("path", ["triage/", "triage/duplicates/", "exercises/", "exercises/add/", "sections/"])
def test_an_empty_corpus_says_what_to_do_next(corpus, editor, client_of, path):
    assert 'class="empty"' in client_of(editor).get(corpus.get_absolute_url() + path).text


def test_before_the_analysis_the_queue_does_not_ask_for_an_import(corpus, editor, client_of):
    add_section(corpus, "Dativ", TRAINS)
    assert "The analysis has not finished" in client_of(editor).get(reverse("triage", args=[corpus.pk])).text


def test_a_finding_takes_no_more_queries_for_more_members(corpus, owner, client_of):
    counts = []
    for sections in ("ab", "cdefgh"):
        for title in sections:
            add_section(corpus, title, [TRAINS[0]])
        find(corpus)
        address, client = corpus.entries.get().get_absolute_url(), client_of(owner)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address).status_code == 200
        counts.append(len(queries))
    assert counts[1] <= counts[0]
