"""Print a session for a new, empty corpus."""

import secrets
from typing import Any

import orjson
from django.conf import settings
from django.core.management import call_command
from django.test import Client

from accounts.owner import local_owner
from benchmarks.speed.installation import NAME
from corpus.commands import corpus_named
from corpus.models import Corpus


def signed_in() -> Client:
    client = Client(SERVER_NAME="localhost")
    client.force_login(local_owner())
    return client


def session_of(client: Client, corpus: Corpus) -> dict[str, Any]:
    name = settings.SESSION_COOKIE_NAME
    cookies = {name: client.cookies[name].value, settings.CSRF_COOKIE_NAME: secrets.token_hex(16)}
    return {"cookies": cookies, "corpus": corpus.get_absolute_url()}


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    print(orjson.dumps(session_of(signed_in(), corpus_named(NAME, create_for=local_owner))).decode())
