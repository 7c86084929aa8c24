"""Finding every URL, and asking for one without keeping what it does."""

from django.db import transaction
from django.urls import get_resolver, reverse


def _walk(patterns, prefix="", arguments=()):
    for pattern in patterns:
        own = (*arguments, *pattern.pattern.converters)
        if hasattr(pattern, "url_patterns"):
            yield from _walk(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else prefix, own)
        else:
            yield f"{prefix}{pattern.name}", own


# Each URL's name, with the names of its arguments.
URLS = dict(_walk(get_resolver().url_patterns))


def address(name, ids):
    return reverse(name, kwargs={argument: ids[argument] for argument in URLS[name]})


def ask(client, method, name, ids):
    """The body is empty, which is enough to get past a check of access."""
    body = ("{}", "application/json") if name.startswith("api:") and method != "GET" else ()
    with transaction.atomic():
        response = client.generic(method, address(name, ids), *body)
        response.body = response.getvalue()
        transaction.set_rollback(True)
    return response
