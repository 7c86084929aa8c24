"""The processes that do jobs: how they are set up, and whether any is alive."""

import gc
import sys
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from corpus.models import Worker

WORKER_SILENCE = timedelta(seconds=15)


def tune_process() -> None:
    """Settings for a process whose work is jobs."""
    # Jobs make millions of small objects and few cycles: the default spends a tenth of a run looking for them.
    gc.set_threshold(100_000)
    # SQLite lets go of the interpreter for every row, and beside a busy thread would wait 5 ms to get it back.
    sys.setswitchinterval(0.0001)


def note_worker(name: str) -> None:
    now = timezone.now()
    with transaction.atomic():
        Worker.objects.filter(seen__lt=now - WORKER_SILENCE).delete()
        Worker.objects.update_or_create(name=name, defaults={"seen": now})


def worker_alive() -> bool:
    return Worker.objects.filter(seen__gte=timezone.now() - WORKER_SILENCE).exists()
