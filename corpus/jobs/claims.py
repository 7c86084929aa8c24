"""Who holds a job, and whether they are still alive.

A holder locks a file and writes heartbeats. Whoever shares its disk learns of its death at once from the lock, and
never mistakes a slow holder for a dead one. Everyone else waits for the heartbeats to stop.
"""

import logging
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import Error, IntegrityError, connection, models, transaction
from django.db.models import F
from django.db.models.functions import Greatest
from django.utils import timezone
from filelock import FileLock, Timeout

from corpus.models import Job

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 2
SILENCE = timedelta(seconds=20)


def is_free(job: Job) -> bool:
    """Whether the job is queued, was handed back, or has lost its holder."""
    if job.state != Job.State.RUNNING:
        return job.is_pending
    if not job.claim or job.heartbeat is None:
        return True
    if not _path(job.claim).exists():
        return timezone.now() - job.heartbeat > SILENCE
    return _release_if_dead(job)


def hand_back(job: Job) -> None:
    """If the job's holder was on this machine and has ended, give the claim up for it and take its try back."""
    if job.claim and _path(job.claim).exists():
        # A job that was doing another one inside it has had its try taken back already.
        _release_if_dead(job, attempts=Greatest(F("attempts") - 1, 0))


def _release_if_dead(job: Job, **values: Any) -> bool:
    try:
        with FileLock(_path(job.claim), blocking=False):
            pass
    except Timeout:
        return False
    # Noted in the row, since trying a lock may remove its file.
    held(job).update(claim="", **values)
    _remove(job.claim)
    job.claim = ""
    return True


def held(job: Job) -> models.QuerySet[Any]:
    """The job's row, as long as its claim is the one that `job` knows."""
    return type(job)._base_manager.filter(pk=job.pk, claim=job.claim)


@contextmanager
def claiming(job: Job) -> Iterator[bool]:
    """Try to take a free job as it was last read. Of several who try, one succeeds."""
    token = secrets.token_hex(16)
    try:
        with FileLock(_path(token)):
            if _take(job, token):
                with _beating(job):
                    yield True
            else:
                yield False
    finally:
        _remove(token)


def _take(job: Job, token: str) -> bool:
    unchanged = held(job).filter(state=job.state, attempts=job.attempts)
    # A row that is queued again, for the next stage of its work, starts its count again.
    attempts = 1 if job.state == Job.State.QUEUED else F("attempts") + 1
    try:
        with transaction.atomic():
            if not unchanged.update(state=Job.State.RUNNING, claim=token, attempts=attempts, heartbeat=timezone.now()):
                return False
            job.refresh_from_db()
    except IntegrityError:  # A constraint lets only one job of its kind run at a time.
        return False
    return True


@contextmanager
def _beating(job: Job) -> Iterator[None]:
    stop, row = threading.Event(), held(job)

    def beat() -> None:
        while not stop.wait(HEARTBEAT_SECONDS):
            try:
                row.update(heartbeat=timezone.now())
            except Error as error:
                logger.warning("A heartbeat was not saved: %s", error)
            finally:
                connection.close()

    # Inside a transaction nobody else sees the claim, and a heartbeat would only wait for its lock.
    if not connection.in_atomic_block:
        threading.Thread(target=beat, name="heartbeat", daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def _remove(token: str) -> None:
    # Windows refuses while another process is trying the lock.
    with suppress(OSError):
        _path(token).unlink()


def _path(token: str) -> Path:
    return settings.DATA_DIR / "claims" / token
