from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client

from accounts import members
from accounts.models import Invitation
from corpus.models import Role


def account(name):
    return {"username": name, "password": "mit dem Zug nach Hamburg", "again": "mit dem Zug nach Hamburg"}


def role_of(corpus, name):
    return corpus.members.filter(user__username=name).values_list("role", flat=True).first()


@pytest.fixture
def page(corpus):
    return f"/corpora/{corpus.pk}/members/"


@pytest.fixture
def link(client_of, owner, page):
    return client_of(owner).post(f"{page}invitations/", {"role": Role.EDITOR, "note": "<b>new</b>"}).context["link"]


def test_an_invitation_outlasts_a_preview_and_then_works_once(client, client_of, corpus, owner, page, link):
    listed = client_of(owner).get(page).text
    assert "&lt;b&gt;new" in listed and link not in listed
    assert Client().get(link).status_code == Client().head(link).status_code == 200

    assert client.post(link, account("newcomer")).url == corpus.get_absolute_url()
    assert role_of(corpus, "newcomer") == Role.EDITOR and client.get(page).status_code == 200
    spent = Client().post(link, account("latecomer"))
    assert spent.status_code == 410 and "Course" not in spent.text


def test_a_new_reviewer_starts_where_pairs_are_labelled(client, client_of, corpus, owner, page):
    link = client_of(owner).post(f"{page}invitations/", {"role": Role.REVIEWER}).context["link"]
    assert client.post(link, account("newcomer"), follow=True).resolver_match.url_name == "label"


def test_of_people_who_use_one_invitation_at_once_one_gets_an_account(at_once, corpus, link):
    at_once(*[lambda n=n: Client().post(link, account(f"newcomer{n}")) for n in range(4)])
    assert User.objects.count() == corpus.members.count() == 2


@pytest.mark.parametrize("name", ["OWNER", "local-owner", "ｏwner", "<b>"])
def test_a_refused_name_does_not_use_the_invitation_up(client, link, name):
    assert client.post(link, account(name)).context["form"].errors["username"]
    assert Invitation.objects.exists()


def test_an_invitation_raises_a_role_but_never_lowers_one(client_of, corpus, owner, viewer, link):
    assert "already" in client_of(owner).post(link).text
    client_of(viewer).post(link)
    assert (role_of(corpus, "owner"), role_of(corpus, "viewer")) == (Role.OWNER, Role.EDITOR)


def test_an_invitation_expires(client, link):
    Invitation.objects.update(expires=F("expires") - timedelta(days=members.INVITATION_DAYS))
    assert client.get(link).status_code == 410


def test_an_invitation_can_be_withdrawn(client, client_of, owner, page, link):
    client_of(owner).post(f"{page}invitations/{Invitation.objects.get().pk}/withdraw/")
    assert client.get(link).status_code == 410


def test_a_removed_owner_cannot_come_back_by_their_own_invitation(client_of, corpus, join, owner, page, link):
    client_of(join("second", Role.OWNER)).post(f"{page}{corpus.members.get(user=owner).pk}/remove/")
    assert client_of(owner).post(link).status_code == 410
    assert client_of(owner).get(page).status_code == 404


def test_only_an_owner_changes_roles_and_anyone_may_leave(client_of, corpus, owner, editor, page):
    change = f"{page}{corpus.members.get(user=editor).pk}/role/"
    assert client_of(editor).post(change, {"role": Role.OWNER}).status_code == 403
    client_of(owner).post(change, {"role": 9})
    assert role_of(corpus, "editor") == Role.EDITOR
    client_of(owner).post(change, {"role": Role.VIEWER})
    assert role_of(corpus, "editor") == Role.VIEWER
    assert "Invite someone" not in client_of(editor).get(page).text
    client_of(editor).post(f"{page}leave/")
    assert role_of(corpus, "editor") is None


@pytest.mark.parametrize("way", ["{}/role/", "{}/remove/", "leave/"])
def test_the_last_owner_stays(client_of, corpus, owner, editor, page, way):
    url = page + way.format(corpus.members.get(user=owner).pk)
    response = client_of(owner).post(url, {"role": Role.EDITOR}, headers={"X-Requested-With": "fetch"})
    assert "needs an owner" in response.json()["detail"] and role_of(corpus, "owner") == Role.OWNER


def test_of_two_owners_who_leave_at_once_one_stays(at_once, client_of, corpus, join, owner, page):
    clients = client_of(owner), client_of(join("second", Role.OWNER))
    at_once(*[lambda client=client: client.post(f"{page}leave/") for client in clients])
    assert corpus.members.get().role == Role.OWNER


def test_the_api_invites_admits_promotes_and_removes(client_of, corpus, owner, outsider, page):
    owning, joining, json = client_of(owner), client_of(outsider), "application/json"
    link = owning.post(f"/api{page.replace('members', 'invitations')}", {"role": "viewer"}, json).json()["link"]
    member = joining.post("/api/invitations/accept/", {"link": link}, json).json()
    assert joining.post("/api/invitations/accept/", {"link": link}, json).status_code == 404
    assert joining.get("/api/corpora/").json()["results"][0]["role"] == "viewer"

    assert owning.patch(f"/api{page}{member['id']}/", {"role": "editor"}, json).json()["role"] == "editor"
    assert [row["username"] for row in owning.get(f"/api{page}?role=editor").json()["results"]] == ["outsider"]
    assert owning.delete(f"/api{page}{member['id']}/").status_code == 204
    assert joining.get("/api/corpora/").json()["count"] == 0
    assert owning.post(f"/api{page}leave/").status_code == 409
