from django.db.models import F
from django.test import Client

from accounts import retries
from accounts.models import Receipt, Token
from corpus.models import Corpus

KEY = {"Idempotency-Key": "first"}


def create(client, name="Kurs", url="/api/corpora/"):
    return client.post(url, {"name": name}, "application/json", headers=KEY)


def test_a_retry_gets_the_first_answer(client_of, owner):
    first, second = create(client_of(owner)), create(client_of(owner))
    assert (second.status_code, second.json(), second["Idempotent-Replayed"]) == (201, first.json(), "true")
    assert Corpus.objects.count() == 1


def test_retries_at_once_count_once(at_once, owner):
    headers = {"Authorization": f"Bearer {Token.issue(user=owner, name='Import').secret}"}
    answers = at_once(*[lambda: create(Client(headers=headers)).json()["id"]] * 6)
    assert answers == [Corpus.objects.get().pk] * 6


def test_a_form_that_a_page_sends_again_counts_once(client_of, corpus, owner, editor):
    url = f"/corpora/{corpus.pk}/members/{corpus.members.get(user=editor).pk}/remove/"
    first, second = (client_of(owner).post(url, headers=KEY | {"X-Requested-With": "fetch"}) for _ in range(2))
    assert first.json() == second.json() == {"location": f"/corpora/{corpus.pk}/members/"}


def test_a_key_belongs_to_one_person_and_one_request(client, client_of, owner, outsider):
    create(client_of(owner))
    assert create(client_of(owner), "Other").status_code == 422
    assert create(client).status_code == 401
    assert "Idempotent-Replayed" not in create(client_of(outsider))
    assert Corpus.objects.count() == Receipt.objects.count() == 2


def test_a_refusal_leaves_the_key_free(client_of, owner):
    assert [create(client_of(owner), name).status_code for name in ("", "Kurs")] == [400, 201]


def test_a_secret_is_not_kept_for_the_retry(client_of, owner):
    first, second = (create(client_of(owner), url="/api/account/tokens/") for _ in range(2))
    assert (first.status_code, second.status_code, Token.objects.count()) == (201, 409, 1)
    assert b"dg_" not in bytes(Receipt.objects.get().body)


def test_a_write_whose_process_died_is_not_repeated(client_of, owner):
    create(client_of(owner))
    Receipt.objects.update(status=None, created=F("created") - retries.PATIENCE)
    assert "cut short" in create(client_of(owner)).json()["detail"]
    assert Corpus.objects.count() == 1
