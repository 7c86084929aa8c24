import re
from html import unescape

import pytest
from django.urls import resolve

from review.navigation import menu


def menu_of(corpus, user, page=""):
    return menu(corpus.members.get(user=user), corpus.get_absolute_url() + page)


def titles(links):
    return [link.title for link in links]


@pytest.mark.parametrize("role", ["owner", "editor", "reviewer", "viewer"])
def test_every_entry_and_step_that_a_member_is_shown_opens_for_them(request, corpus, dative, client_of, role):
    user = request.getfixturevalue(role)
    member, client = corpus.members.get(user=user), client_of(user)
    for entry in menu_of(corpus, user).entries:
        for step in menu(member, entry.url).steps:
            page = client.get(step.url)
            assert page.status_code == 200, step
            assert f'href="{entry.url}" aria-current="page">{entry.title}<' in page.text


@pytest.mark.parametrize("role", ["editor", "reviewer", "viewer"])
def test_no_page_links_to_one_that_the_role_may_not_open(request, corpus, dative, client_of, role):
    client, waiting, seen = client_of(request.getfixturevalue(role)), [corpus.get_absolute_url()], set()
    while waiting:
        url = waiting.pop()
        if (name := resolve(re.split("[?#]", url)[0]).url_name) not in seen:
            seen.add(name)
            page = client.get(url, follow=True)
            assert page.status_code == 200, url
            if page["Content-Type"].startswith("text/html"):
                waiting += map(unescape, re.findall(r'href="(/corpora/[^"]*)"', page.text))
    assert {"finding", "brief", "weights", "exercise"} <= seen


def test_an_entry_is_named_for_what_the_role_can_do_there(corpus, owner, viewer):
    assert titles(menu_of(corpus, owner).entries) == [
        *("Overview", "Fix repeats", "Exercises", "Plan and write"),
        *("Review", "Import and export", "History", "Settings"),
    ]
    assert titles(menu_of(corpus, viewer).entries) == [
        *("Overview", "Repeats", "Exercises", "Plan"),
        *("Review", "Export", "History", "Members"),
    ]
    assert titles(menu_of(corpus, viewer, "threshold/").steps) == ["Verdicts", "Threshold"]


@pytest.mark.parametrize(
    ("page", "entry", "step"),
    [
        ("settle/contradictions/", "Review", "Disagreements"),
        ("planning/trend/", "Overview", "Over time"),
        ("planning/7/coverage/", "Plan and write", "What to write"),
        ("section/7/tree/", "Overview", "Summary"),
    ],
)
def test_a_page_belongs_to_one_step_of_one_entry(corpus, owner, page, entry, step):
    found = menu_of(corpus, owner, page)
    assert [link.title for link in found.entries + found.steps if link.is_current] == [entry, step]


def test_the_page_of_one_section_leaves_the_steps_out(corpus, dative, viewer, client_of):
    pages = (client_of(viewer).get(each.get_absolute_url()).text for each in (corpus, dative[0].section))
    assert ['aria-label="Steps"' in page for page in pages] == [True, False]
