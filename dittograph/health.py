"""Whether the database, the broker and a worker answer. It needs no sign-in, so it says nothing else."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from corpus.jobs.workers import worker_alive

log = logging.getLogger(__name__)


@never_cache
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    database = _state("database", _database_answers)
    parts = {
        "database": database,
        "broker": _state("broker", _broker_answers) if settings.CELERY_BROKER_URL else "embedded",
        # Workers report through the database.
        "worker": _state("worker", worker_alive) if database == "ok" else "unknown",
    }
    return JsonResponse(parts, status=503 if "down" in parts.values() else 200)


def _state(part: str, probe: Callable[[], bool]) -> str:
    try:
        return "ok" if probe() else "down"
    except Exception as error:
        log.warning("The %s does not answer: %s", part, error)
        return "down"


def _database_answers() -> bool:
    connection.ensure_connection()
    return connection.is_usable()


def _broker_answers() -> bool:
    from corpus.jobs.broker import app

    with app.connection_for_write(settings.CELERY_BROKER_URL) as broker:
        return broker.ensure_connection(max_retries=0).connected
