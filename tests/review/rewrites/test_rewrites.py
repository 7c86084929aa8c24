import pytest
from django.db import connection
from django.urls import reverse

from corpus.errors import Refused
from corpus.models import RewriteRequest
from review.decisions.history import undo
from review.rewrites import requests
from review.setup.deletion import delete_corpus
from tests.factories import DATIVE, add_section
from tests.review.transfer.banks import NEW, Bank, reworded, rows


@pytest.fixture
def exercises(corpus):
    return add_section(corpus, "Dativ", DATIVE)


def open_comments():
    return list(RewriteRequest.objects.open().values_list("comment", flat=True))


def test_the_list_has_mine_first_then_anyones_then_other_peoples(corpus, owner, editor, exercises, client_of):
    for exercise, assignee in zip(exercises, ["owner", "", "editor"], strict=False):
        requests.mark(corpus, owner, exercise.pk, f"Not for {assignee or 'one person'} alone", assignee)
    url = reverse("api:rewrites", args=[corpus.pk])
    assert [row["assignee"] for row in client_of(editor).get(url).json()["results"]] == ["editor", None, "owner"]
    assert [row["assignee"] for row in client_of(owner).get(url, {"mine": "true"}).json()["results"]] == ["owner"]


def test_an_edit_closes_the_request_and_undoing_the_edit_opens_it(corpus, owner, exercises):
    requests.mark(corpus, owner, exercises[1].pk, "Another vehicle is not enough")
    Bank(corpus, owner).edit(DATIVE[1], NEW)
    member = owner.memberships.get()
    assert open_comments() == []
    assert [each.revision.content.inline for each in requests.listed(member, "rewritten")] == [DATIVE[1]]
    undo(corpus.actions.first(), member)
    assert open_comments() == ["Another vehicle is not enough"]


def test_an_import_closes_only_the_requests_whose_text_it_changes(corpus, owner):
    bank, first = Bank(corpus, owner), rows(DATIVE)
    bank.load(first)
    for exercise, comment in zip(bank.active, ["Stays as it is", "Changes"], strict=False):
        requests.mark(corpus, owner, exercise.pk, comment)
    bank.load(
        [first[0] | {"author": "B"}, reworded(first[1], "Wir fliegen mit [dem] Ballon nach Hamburg."), *first[2:]]
    )
    assert open_comments() == ["Stays as it is"]


def test_a_retired_exercise_needs_no_rewriting(corpus, owner, exercises):
    requests.mark(corpus, owner, exercises[1].pk, "Too close")
    Bank(corpus, owner).retire(DATIVE[1])
    assert open_comments() == []
    with pytest.raises(Refused, match="is retired"):
        requests.mark(corpus, owner, exercises[1].pk, "Too close")


def test_marking_again_replaces_the_comment_and_each_step_can_be_undone(corpus, owner, exercises):
    one, twin = exercises[:2]
    requests.mark(corpus, owner, one.pk, "First", twin=twin.pk)
    second = requests.mark(corpus, owner, one.pk, "Second")
    assert [(each.comment, each.twin) for each in requests.open_for(one)] == [("Second", twin)]
    assert requests.mark(corpus, owner, one.pk, "Second").pk is None
    withdrawal = requests.withdraw(corpus, owner, one)
    assert open_comments() == []
    undo(withdrawal, owner.memberships.get())
    undo(second, owner.memberships.get())
    assert open_comments() == ["First"]


def test_a_comment_on_a_text_that_has_since_changed_is_refused(corpus, owner, exercises):
    Bank(corpus, owner).edit(DATIVE[1], NEW)
    with pytest.raises(Refused, match="rewritten in the meantime"):
        requests.mark(corpus, owner, exercises[1].pk, "Too close", revision=exercises[1].revision_id)


def test_the_api_marks_for_members_only_and_takes_back(corpus, editor, outsider, exercises, client_of):
    client, url = client_of(editor), reverse("api:request-rewrite", args=[corpus.pk, exercises[0].pk])

    def put(**body):
        return client.put(url, body, content_type="application/json")

    assert put(comment="Too close", assignee="outsider").status_code == 409
    assert put(comment=" ").status_code == 400
    assert put(comment="Too close", assignee="editor").json()["kind"] == "to rewrite"
    assert open_comments() == ["Too close"]
    assert client.delete(url).json()["id"]
    assert open_comments() == []


def test_the_form_leads_back_and_the_request_shows_on_the_list(corpus, editor, viewer, exercises, client_of):
    client, (one, twin) = client_of(editor), exercises[:2]
    url, triage = reverse("request-rewrite", args=[corpus.pk, one.pk]), reverse("triage", args=[corpus.pk])
    form = client.get(url, {"twin": twin.pk}, headers={"Referer": triage}).context
    assert (form["twin"], form["next_url"]) == (twin, triage)
    comment = "\r\n".join(["x" * 38] * 51)
    assert client.post(url, {"comment": comment, "twin": twin.pk, "next": triage})["Location"] == triage
    assert ["To rewrite ✓" in client.get(each.get_absolute_url()).text for each in (one, twin)] == [True, False]
    page = client_of(viewer).get(reverse("rewrites", args=[corpus.pk])).text
    assert "x" * 38 in page and "Compare with" in page and "Take off the list" not in page


def test_requests_go_with_their_corpus(corpus, owner, exercises):
    requests.mark(corpus, owner, exercises[0].pk, "Too close", "owner", twin=exercises[1].pk)
    delete_corpus(corpus)
    connection.check_constraints()
    assert not RewriteRequest.objects.exists()
