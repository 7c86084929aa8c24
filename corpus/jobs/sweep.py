"""Every worker looks through the rows for jobs that nobody has, so no message and no scheduler is relied on."""

import logging
import os
import socket
import time
from collections.abc import Callable
from typing import Any

from cachetools import TTLCache
from django.db import connection

from corpus import jobs
from corpus.jobs import doorbell, workers

logger = logging.getLogger(__name__)

# The pause between sweeps grows from the first to the second while nothing happens.
SWEEP_SECONDS, IDLE_SWEEP_SECONDS = 1, 5
# A job that is still free this long after its message is sent again.
RESEND_SECONDS = 5
SIGN_OF_LIFE_SECONDS = 5


def keep_sweeping(wake: Callable[[str, int], None]) -> None:
    sent: TTLCache[tuple[Any, ...], bool] = TTLCache(10_000, RESEND_SECONDS)
    next_sign_of_life, last_news, heard = 0.0, time.monotonic(), 0
    while True:
        if heard != (heard := doorbell.last_rung()):
            last_news = time.monotonic()
        try:
            for job in jobs.unclaimed():
                last_news = time.monotonic()
                if (key := (job._meta.label, job.pk, job.heartbeat)) not in sent:
                    sent[key] = True
                    wake(job._meta.label, job.pk)
            if time.monotonic() >= next_sign_of_life:
                workers.note_worker(f"{socket.gethostname()}:{os.getpid()}")
                next_sign_of_life = time.monotonic() + SIGN_OF_LIFE_SECONDS
        except Exception as error:
            logger.warning("Cannot look for jobs: %s", error)
            connection.close()
            time.sleep(1)
        doorbell.wait(heard, min(SWEEP_SECONDS + (time.monotonic() - last_news) / 5, IDLE_SWEEP_SECONDS))
