from itertools import product

from django.test import Client

from corpus.models import Corpus, Role
from tests.every_url.rules import IN_A_CORPUS, LEAST_ROLE, OPEN_TO_ALL, SIGNED_IN
from tests.every_url.walking import URLS, ask

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")


def test_every_url_has_a_rule():
    assert sorted(URLS) == sorted([*OPEN_TO_ALL.split(), *SIGNED_IN.split(), *IN_A_CORPUS])


def test_a_visitor_who_is_not_signed_in_is_sent_to_sign_in(ids):
    for name, method in product([*SIGNED_IN.split(), *IN_A_CORPUS], METHODS):
        response = ask(Client(), method, name, ids)
        is_sent_away = response.get("Location", "").startswith("/sign-in/")
        assert is_sent_away or response.status_code in (401, 405), (method, name)


def test_to_an_outsider_a_corpus_is_like_one_that_does_not_exist(ids, outsider, client_of):
    client = client_of(outsider)
    for name, method in LEAST_ROLE:
        response = ask(client, method, name, ids)
        assert (response.status_code, b"marquee" in response.body) == (404, False), (method, name)
        if name.startswith("api:"):
            assert response.body == ask(client, method, name, ids | {"corpus_id": 987_654}).body
    for name in SIGNED_IN.split():
        assert b"marquee" not in ask(client, "GET", name, ids).body, name


def test_an_outsider_reaches_nothing_through_a_corpus_of_their_own(ids, outsider, client_of):
    client, own = client_of(outsider), Corpus.start("Mine", outsider.pk)
    for name, method in LEAST_ROLE:
        response = ask(client, method, name, ids | {"corpus_id": own.pk})
        assert (response.status_code < 500, b"marquee" in response.body) == (True, False), (method, name)
        if any(argument.endswith("_id") for argument in URLS[name][1:]):
            # A page's refusal leads back into one's own corpus.
            is_led_back = response.get("Location", "").startswith(own.get_absolute_url())
            assert response.status_code in (400, 404) or is_led_back, (method, name)


def test_each_role_may_do_what_its_rule_says_and_no_more(ids, owner, editor, reviewer, viewer, client_of):
    # Blind labelling withholds more from reviewers, which its own tests cover.
    Corpus.objects.update(blind=False)
    clients = dict(zip(Role, map(client_of, (viewer, reviewer, editor, owner)), strict=True))
    for name, method, role in product(IN_A_CORPUS, METHODS, Role):
        least = LEAST_ROLE.get((name, method))
        if least is None and role != Role.OWNER:
            continue
        status = ask(clients[role], method, name, ids).status_code
        case = (method, name, role.label, status)
        if least is None:
            assert status == 405, case
        elif role < least or (name.endswith("undo") and role < Role.EDITOR):
            # The action to undo is an editor's.
            assert status == 403, case
        elif {"turn_id", "import_id"} & {*URLS[name]} and role != Role.OWNER:
            # The turn and the upload are the owner's own.
            assert status in (302, 400, 404), case
        elif (name, method) == ("api:export-prepared", "GET"):
            assert status == 404, case  # Nobody has had one prepared.
        else:
            assert status in (200, 201, 202, 204, 302, 400, 409, 415), case
