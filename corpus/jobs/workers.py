"""The processes that do jobs: how they are set up, and whether any is alive."""

import gc
import os
import sys
import threading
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


def end_with_parent() -> None:
    """For a process whose standard input is a pipe from its parent. However the parent ends, the pipe closes."""
    # On Windows, libraries that look at standard input as they load would wait for the read below.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        os.read(pipe, 1)
        os._exit(0)

    threading.Thread(target=wait, name="parent", daemon=True).start()
