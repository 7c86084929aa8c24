"""The Celery app. Its one task wakes a worker for a job's row, and every worker sweeps the rows for lost work."""

import logging
import os
import socket
import threading
import time
from typing import Any

from cachetools import TTLCache
from celery import Celery, signals
from django.apps import apps
from django.conf import settings
from django.db import Error, connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dittograph.settings")
# Checks would load every page's code into the worker.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

logger = logging.getLogger(__name__)

EMBEDDED = not settings.CELERY_BROKER_URL
SWEEP_SECONDS = 0.05 if EMBEDDED else 0.25
# A job that is still free this long after its message is sent again, so older messages may expire.
RESEND_SECONDS = 5
SIGN_OF_LIFE_SECONDS = 5

app = Celery("dittograph")
app.conf.update(
    task_default_queue="dittograph",
    task_ignore_result=True,
    task_publish_retry=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
)
if EMBEDDED:
    app.conf.update(
        broker_url="memory://",
        broker_transport_options={"polling_interval": 0.02},
        worker_enable_remote_control=False,
        worker_prefetch_multiplier=0,
    )
else:
    app.conf.update(
        broker_url=settings.CELERY_BROKER_URL,
        # The sweep sends lost messages again. Kombu's own way of doing so ends a busy worker when Redis goes down.
        broker_transport_options={"socket_connect_timeout": 2, "socket_timeout": 5, "ack_emulation": False},
        # Together, these keep a busy worker from reserving a job that an idle one could do.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
    )


@app.task(name="dittograph.execute")
def execute(label: str, pk: int) -> None:
    from corpus import jobs

    try:
        jobs.execute(apps.get_model(label)(pk=pk))
    except Error as error:
        logger.warning("%s %d waits for the database: %s", label, pk, error)
    finally:
        connection.close()


def wake(label: str, pk: int) -> None:
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
            execute.apply_async((label, pk), connection=broker, expires=6 * RESEND_SECONDS)
    except Exception as error:
        logger.warning("The broker cannot be reached (%s). %s %d starts when it is back.", error, label, pk)


@signals.worker_process_init.connect
def prepare_process(**_: Any) -> None:
    """In each process that does jobs. The pipelines load now, so that the first edit need not wait for them."""
    from corpus import jobs

    jobs.tune_process()
    threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()


def _warm_up() -> None:
    try:
        from similarity.analysis import warm_up

        warm_up()
    except Exception as error:  # The job that meets it too will tell people.
        logger.warning("The pipelines could not be loaded ahead of time: %s", error)
    finally:
        connection.close()


@signals.worker_ready.connect
def _start_sweeping(**_: Any) -> None:
    threading.Thread(target=_keep_sweeping, name="sweep", daemon=True).start()


def _keep_sweeping() -> None:
    from corpus import jobs

    sent: TTLCache[tuple[Any, ...], bool] = TTLCache(10_000, RESEND_SECONDS)
    next_sign_of_life = 0.0
    while True:
        try:
            for job in jobs.sweep():
                if (key := (job._meta.label, job.pk, job.heartbeat)) not in sent:
                    sent[key] = True
                    wake(job._meta.label, job.pk)
            if time.monotonic() >= next_sign_of_life:
                jobs.note_worker(f"{socket.gethostname()}:{os.getpid()}")
                next_sign_of_life = time.monotonic() + SIGN_OF_LIFE_SECONDS
        except Exception as error:
            logger.warning("Cannot look for jobs: %s", error)
            connection.close()
            time.sleep(1)
        time.sleep(SWEEP_SECONDS)
