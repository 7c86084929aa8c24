"""What `celery -A dittograph.celery worker` runs: the jobs' Celery app, in a process that is set up for them."""

import os
import threading
from typing import Any

import django
from celery import signals
from django.utils.module_loading import import_string

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dittograph.settings")
django.setup()

from corpus.jobs import sweep, workers  # noqa: E402
from corpus.jobs.broker import app, wake  # noqa: E402

__all__ = ["app"]


@signals.worker_process_init.connect
def prepare_process(**_: Any) -> None:
    """In each process that does jobs. The pipelines load now, so that the first edit need not wait for them."""
    workers.tune_process()
    # Imported in the thread, since Celery ends a process that takes over four seconds here.
    warm_up = "similarity.run.warm_up.warm_up"
    threading.Thread(target=lambda: import_string(warm_up)(), name="warm-up", daemon=True).start()


@signals.worker_ready.connect
def _start_sweeping(**_: Any) -> None:
    threading.Thread(target=sweep.keep_sweeping, args=(wake,), name="sweep", daemon=True).start()
