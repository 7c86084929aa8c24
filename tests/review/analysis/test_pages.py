from itertools import product

import pytest
from django.urls import reverse

from corpus.models import Exercise, Section
from review.analysis import overview
from review.decisions.history import acting
from review.decisions.verdicts import Judgement, judge
from tests.factories import DATIVE, add_section, analyse
from tests.review.triage.steps import rewrite, say

TABS = ("section", "section-tree", "section-strip", "section-pairs", "section-exercises")
VARIED = ["Gestern [hat] es geregnet.", "Kannst du [mir] bitte das Salz geben?", "Wer im Glashaus [sitzt], schweigt."]


@pytest.fixture
def get(corpus, viewer, client_of):
    client = client_of(viewer)

    def page(name, *arguments, **query):
        response = client.get(reverse(name, args=[corpus.pk, *arguments]), query)
        assert response.status_code == 200
        return response

    return page


def titles(response):
    return [row.title for row, _ in response.context["rows"]]


def test_the_overview_puts_the_worst_section_first_and_can_be_sorted_and_searched(corpus, get):
    add_section(corpus, "Übungen", VARIED)
    add_section(corpus, "Dativ", DATIVE)
    analyse(corpus)
    assert titles(get("overview")) == ["Dativ", "Übungen"]
    assert titles(get("overview", sort="size")) == ["Übungen", "Dativ"]
    assert titles(get("overview", q="übung")) == ["Übungen"]
    assert titles(get("statistics", sort="maximum")) == ["Übungen", "Dativ"]
    assert ["Alike in a row" in get(name).text for name in ("overview", "statistics")] == [False, True]
    listed = get("api:results").json()["results"]
    assert [(each["title"], each["open_pairs"]) for each in listed] == [("Dativ", 3), ("Übungen", 0)]


def test_the_closest_pair_stands_beside_the_heatmap(corpus, get):
    add_section(corpus, "Zahlen", [f"Wir haben {number} Äpfel [im] Korb." for number in range(60)])
    analyse(corpus)
    section = Section.objects.get().pk
    first, second = (get("section-pairs", section, page=page).context for page in (1, 2))
    assert first["pairs"][0] != second["pairs"][0]
    assert get("section", section).context["closest"] == first["pairs"][:1]


@pytest.mark.parametrize("lines", [[], ["[ja]"], ["[ja]", "Ich trinke [] Wasser."]])
def test_every_page_of_a_tiny_section_renders_before_and_after_its_analysis(corpus, get, lines):
    add_section(corpus, "Tiny", lines)
    section = Section.objects.get()
    assert "Waiting for its analysis" in get("section", section.pk).text
    analyse(corpus)
    assert "Tiny" in get("overview").text
    for tab, query in product(TABS, ({}, {"table": 1})):
        assert ("Nothing to compare" in get(tab, section.pk, **query).text) == (len(lines) < 2)
    assert len(get("api:scores", section.pk).json()["scores"]) == len(lines)


def test_a_retired_exercise_leaves_the_charts_before_the_next_run(corpus, dative, editor, get):
    with acting(corpus, editor, "retire", "Retired one") as edit:
        edit.set(Exercise, [dative[0].pk], state="retired")
    section_id = dative[0].section_id
    response = get("section", section_id)
    assert "out of date" in response.text
    assert [row["id"] for row in response.context["chart"]["rows"]] == [each.pk for each in dative[1:]]
    for tab in ("section-strip", "section-pairs", "section-exercises"):
        assert "Zug" not in get(tab, section_id, table=1).text


def test_the_tree_joins_a_family_before_anything_else(dative, get):
    chart = get("section-tree", dative[0].section_id).context["chart"]
    assert [branch.size for branch in chart["branches"] if branch.score >= 0.5] == [3, 2]
    assert len(get("api:result", dative[0].section_id).json()["linkage"]) == len(dative) - 1


def test_a_large_section_keeps_its_hot_pair_in_the_overview_and_zooms_to_it(corpus, get):
    parts = product(
        ["Der Bäcker", "Meine Tante", "Ein Kind", "Die Ärztin", "Unser Nachbar", "Niemand", "Jeder Gast"],
        ["[kauft]", "[sucht]", "[malt]", "[verliert]", "[findet]", "[holt]", "[trägt]"],
        ["einen Hut.", "frische Blumen.", "das alte Radio.", "heute nichts.", "zwei Koffer.", "gern Äpfel."],
    )
    twin = "Obwohl es regnet, [bleiben] wir draußen."
    lines = [twin, *map(" ".join, parts), twin]
    section_id = add_section(corpus, "Bank", lines)[0].section_id
    analyse(corpus)
    whole = get("section", section_id).context["chart"]
    assert whole["scores"][0][-1] == 1
    window = get("section", section_id, top=0, left=whole["edges"][-2]).context["chart"]
    assert (window["columns"][-1]["text"], window["scores"][0][-1]) == (twin, 1)

    tree = get("section-tree", section_id).context["chart"]
    assert (tree["is_folded"], sum(leaf.size for leaf in tree["leaves"])) == (True, len(lines))
    folded = max(tree["leaves"], key=lambda leaf: leaf.size)
    assert len(get("section-tree", section_id, branch=folded.node).context["chart"]["leaves"]) == folded.size


def test_a_failed_run_is_shown_with_its_reason(corpus, get):
    corpus.runs.create(state="failed", error="The pipeline could not be downloaded.")
    assert "could not be downloaded" in get("overview").text


def test_the_api_queues_a_run_once(corpus, editor, client_of):
    url = reverse("api:runs", args=[corpus.pk])
    ids = {client_of(editor).post(url, {"full": True}, "application/json").json()["id"] for _ in range(2)}
    assert ids == {corpus.runs.get(full=True).pk}


def test_a_blind_reviewer_sees_that_a_pair_was_judged_but_not_how(corpus, dative, editor, reviewer, client_of):
    judge(corpus, editor, Judgement(*dative[:2], "redundant"))
    for user, is_shown in ((editor, True), (reviewer, False)):
        for name, word in (
            ("section", '"Redundant"'),
            ("api:scores", '"Redundant"'),
            ("section-pairs", "Judged a repeat"),
        ):
            page = client_of(user).get(reverse(name, args=[corpus.pk, dative[0].section_id]))
            assert (word in page.text) == is_shown, name


def test_a_pair_that_was_judged_again_after_an_edit_counts_once(corpus, dative, editor):
    a, b = dative[:2]
    say(editor, a, b, "redundant")
    rewrite(editor, b, "Wir fahren mit [dem] Schiff nach Hamburg.")
    b.refresh_from_db()
    say(editor, a, b, "related")
    assert overview.progress(corpus).judged == 1
