import logging

import pytest
from django.db import connection
from django.test import Client

from corpus.jobs.workers import note_worker
from corpus.models import Corpus
from dittograph.logs import Formatter
from tests.serving import free_port


def test_pages_allow_no_inline_script_and_no_other_site(client, db):
    policy = dict(part.split(" ", 1) for part in client.get("/sign-in/")["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == "'self'" and "script-src" not in policy


@pytest.mark.parametrize("page", ["/", "/api/corpora/"])
def test_a_write_by_session_needs_the_csrf_token(owner, page):
    client = Client(enforce_csrf_checks=True)
    client.force_login(owner)
    assert client.post(page, {"name": "Kurs"}).status_code == 403
    assert not Corpus.objects.exists()


def test_an_outsider_cannot_tell_a_corpus_from_none(client_of, corpus, outsider):
    for base in ("", "/api"):
        ids = (corpus.pk, corpus.pk + 1, 10**30)
        there, absent, huge = (client_of(outsider).get(f"{base}/corpora/{pk}/members/") for pk in ids)
        assert there.status_code == huge.status_code == 404 and there.content == absent.content


def test_a_page_names_the_role_that_it_needs(client_of, corpus, viewer):
    response = client_of(viewer).get(f"/corpora/{corpus.pk}/settings/")
    assert response.status_code == 403 and "needs the owner role, and you have the viewer role" in response.text


def test_a_nul_or_too_much_text_is_refused_in_words(client_of, owner, settings):
    client = client_of(owner)
    assert "NUL" in client.get("/?q=%00").text
    assert client.post("/", {"name": "a\0b"}).status_code == 400
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 100
    assert client.post("/", {"name": "a" * 200}).status_code == 413
    assert client.post("/api/corpora/", {"name": "a" * 200}, "application/json").status_code == 413


def test_a_full_disk_is_named_and_loses_nothing(transactional_db, client_of, corpus, owner):
    client = client_of(owner)
    client.raise_request_exception = False
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA max_page_count = 1")
        else:
            cursor.execute(
                "CREATE FUNCTION pg_temp.no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
                "CREATE TRIGGER no_room BEFORE INSERT ON corpus_rule EXECUTE FUNCTION pg_temp.no_room()"
            )
    try:
        answers = (client.post("/", {"name": "Kurs"}) for _ in range(100))
        refusal = next(answer for answer in answers if answer.status_code != 302)
    finally:
        if connection.vendor != "sqlite":
            connection.cursor().execute("DROP TRIGGER no_room ON corpus_rule")
        connection.close()
    assert refusal.status_code == 507 and "The disk is full" in refusal.text
    assert not Corpus.objects.filter(rules=None).exists()
    assert client.post("/", {"name": "Kurs"}).status_code == 302


def test_health_is_good_when_every_part_answers(client, db, settings):
    note_worker("first")
    response = client.get("/health/")
    assert (response.status_code, response.json()["broker"]) == (
        200,
        "ok" if settings.CELERY_BROKER_URL else "embedded",
    )


def test_health_says_which_part_is_down_and_nothing_else(client, db, settings):
    settings.CELERY_BROKER_URL = f"redis://127.0.0.1:{free_port()}/0"
    response = client.get("/health/")
    assert (response.status_code, response.json()) == (503, {"database": "ok", "broker": "down", "worker": "down"})


def test_the_log_hides_tokens_and_passwords():
    record = logging.makeLogRecord({"msg": f"Bearer dg_{'0f' * 20} at redis://:hidden-word@127.0.0.1/0"})
    assert Formatter().format(record).endswith("Bearer [hidden] at redis://[hidden]@127.0.0.1/0")
