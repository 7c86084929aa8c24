from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.db.models import F
from django.test import Client

from accounts import links
from accounts.models import Attempt, SignInLink
from corpus.models import Role

PASSWORD = "mit dem Zug nach Hamburg"
NEW = {"password": "seit einem Jahr am Meer", "again": "seit einem Jahr am Meer"}


@pytest.fixture
def owner(owner):
    owner.set_password(PASSWORD)
    owner.save()
    return owner


def sign_in(password=PASSWORD, username="owner", query="", **meta):
    return Client(**meta).post(f"/sign-in/{query}", {"username": username, "password": password})


def printed_link(*arguments):
    call_command(*arguments, stdout=(output := StringIO()))
    return output.getvalue().strip().removeprefix("http://127.0.0.1:8000")


def test_signing_in_leads_on_only_within_the_site(owner):
    assert sign_in(username="Owner", query="?next=/account/").url == "/account/"
    for elsewhere in ("https://example.org/", "//example.org/", "/\\example.org", "members"):
        assert sign_in(query=f"?next={elsewhere}").url == "/"


def test_a_wrong_name_and_a_wrong_password_read_the_same(owner):
    for response in (sign_in("wrong"), sign_in(username="nobody")):
        assert "The name or the password is wrong." in response.text


def test_guessing_is_stopped_for_a_while_but_not_for_other_addresses(owner):
    assert [sign_in("wrong").status_code for _ in range(6)] == [200] * 5 + [429]
    assert sign_in().status_code == 429
    assert sign_in(REMOTE_ADDR="127.0.0.2").status_code == 302
    Attempt.objects.update(created=F("created") - timedelta(minutes=16))
    assert sign_in().status_code == 302


def test_guesses_spread_over_addresses_or_names_are_stopped_too(owner):
    assert [sign_in("wrong", REMOTE_ADDR=f"127.0.1.{n}").status_code for n in range(31)] == [200] * 30 + [429]
    assert [sign_in(username=f"name{n}").status_code for n in range(51)] == [200] * 50 + [429]


def test_guesses_sent_at_once_count_against_each_other(at_once, owner):
    assert at_once(*[lambda: sign_in("wrong").status_code] * 10).count(200) <= 5


def test_signing_out_takes_a_post(client_of, owner):
    client = client_of(owner)
    assert client.get("/sign-out/").status_code == 405
    client.post("/sign-out/")
    assert get_user(client).is_anonymous


def test_a_link_works_once_even_when_opened_twice_at_once(at_once, owner):
    path = links.sign_in_path(owner)
    assert path.split("/")[2] not in str(SignInLink.objects.values().get())
    assert Client().head(path).status_code == 405
    assert sorted(at_once(*[lambda: Client().get(path).status_code] * 4)) == [302, 410, 410, 410]


def test_a_link_expires(client, owner):
    path = links.sign_in_path(owner)
    SignInLink.objects.update(expires=F("expires") - links.LIFETIME)
    assert client.get(path).status_code == 410


def test_changing_the_password_needs_the_present_one_and_ends_other_sessions(client_of, owner):
    here, elsewhere = client_of(owner), client_of(owner)
    assert "not your present password" in here.post("/account/password/", NEW | {"present": "wrong"}).text
    assert "too short" in here.post("/account/password/", {"present": PASSWORD, "password": "x", "again": "x"}).text
    here.post("/account/password/", NEW | {"present": PASSWORD})
    assert (here.get("/").status_code, elsewhere.get("/").status_code) == (200, 302)
    assert sign_in(NEW["password"]).status_code == 302


def test_a_link_from_the_command_replaces_a_forgotten_password_once(client, owner):
    client.get(printed_link("sign_in_link", "owner"))
    assert client.post("/account/password/", NEW).status_code == 302
    assert sign_in(NEW["password"]).status_code == 302
    assert "This field is required" in client.post("/account/password/", NEW).text


def test_the_first_account_is_made_by_a_command_and_chooses_its_own_password(client, corpus):
    assert client.get(printed_link("add_account", "editor", "--owns", "Course")).url == "/account/"
    client.post("/account/password/", NEW)
    assert sign_in(NEW["password"], "editor").status_code == 302
    assert corpus.members.get(user__username="editor").role == Role.OWNER
    for name in ("Editor", "local-owner", "two words"):
        with pytest.raises(CommandError, match=name):
            call_command("add_account", name)


def test_letter_case_beyond_ascii_makes_no_other_name(client, db):
    printed_link("add_account", "Prüfer")
    with pytest.raises(CommandError, match="taken"):
        call_command("add_account", "PRÜFER")
    client.get(printed_link("sign_in_link", "prÜfer"))
    client.post("/account/password/", NEW)
    assert sign_in(NEW["password"], "PRÜFER").status_code == 302


def test_two_stored_names_that_differ_only_in_case_each_keep_their_account(django_user_model):
    for name in ("Änderer", "änderer"):
        django_user_model.objects.create_user(name, password=PASSWORD)
        assert get_user(sign_in(username=name).client).username == name
    with pytest.raises(CommandError, match="ÄNDERER"):
        call_command("sign_in_link", "ÄNDERER")
    with pytest.raises(CommandError, match="taken"):
        call_command("add_account", "ÄNDERER")
