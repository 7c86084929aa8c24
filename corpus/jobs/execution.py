"""Running jobs of any kind, so that each completes once however often it is delivered and whoever dies on the way."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.module_loading import import_string

from corpus.errors import Refused
from corpus.jobs import claims, doorbell
from corpus.machine_faults import DISK_FULL, fault_of
from corpus.models import Job

logger = logging.getLogger(__name__)

Echo = Callable[[str, int, int], None]

REPORT_SECONDS = 0.3
KILLED = "The worker stopped each time it tried this, perhaps for lack of memory. Its log may say more."


class ClaimLost(Exception):
    """The job is another worker's by now, or was deleted. Handlers let this pass."""


@dataclass
class _Progress:
    echo: Echo | None = None
    written: float = 0


def enqueue(job: Job) -> None:
    """Wake a worker for a saved job once the transaction commits. If that fails, the next sweep finds the row."""
    if settings.CELERY_BROKER_URL:
        label, pk = job._meta.label, job.pk
        transaction.on_commit(lambda: threading.Thread(target=_wake, args=(label, pk), daemon=True).start())
    else:
        transaction.on_commit(doorbell.ring)


def execute(job: Job, echo: Echo | None = None) -> bool:
    """Do the job here, unless it is finished or somebody else's. Returns whether it was started; see `job.state`."""
    try:
        job.refresh_from_db()
    except job.DoesNotExist:
        return False
    if not claims.is_free(job):
        return False
    with claims.claiming(job) as claimed:
        if claimed:
            vars(job)["_progress"] = _Progress(echo)
            _attempt(job)
    if claimed:
        doorbell.ring()  # Another job may have waited for this one to end.
    return claimed


def finish(job: Job, echo: Echo | None = None) -> None:
    """Return when the job has ended: do it here, or follow the worker that has it and take over if that one dies."""
    while job.is_pending:
        if not execute(job, echo):
            job.refresh_from_db()
            if job.is_pending:
                if echo and job.step:
                    echo(job.step, job.done, job.total)
                time.sleep(0.1)


def report(job: Job, step: str, done: int = 0, total: int = 0) -> None:
    """Say how far the job is. Cheap enough to call for every item."""
    progress = vars(job).setdefault("_progress", _Progress())
    step = step[:200]
    if step == job.step and done != total and time.monotonic() - progress.written < REPORT_SECONDS:
        return
    progress.written = time.monotonic()
    job.step, job.done, job.total = step, done, total
    hold(job, step=step, done=done, total=total)
    if progress.echo:
        progress.echo(step, done, total)


def hold(job: Job, **values: Any) -> None:
    """Save these fields of a job that is still ours. In a transaction, it then stays ours until the commit."""
    if not claims.held(job).update(heartbeat=timezone.now(), **values):
        raise ClaimLost


@contextmanager
def publishing(job: Job) -> Iterator[None]:
    """A transaction that only the job's present holder can commit."""
    with transaction.atomic():
        hold(job)
        yield


def unclaimed() -> list[Job]:
    """The jobs that need a worker: the queued ones, and those whose worker died."""
    offered = (job for kind in kinds() for job in kind.offered().only("state", "claim", "heartbeat").order_by("pk"))
    return [job for job in offered if claims.is_free(job)]


def hand_back() -> None:
    """After a worker was stopped on purpose, which is no reason to think that its jobs killed it."""
    for kind in kinds():
        for job in kind._base_manager.filter(state=Job.State.RUNNING).only("claim"):
            claims.hand_back(job)


def kinds() -> list[type[Job]]:
    return [model for model in apps.get_models() if issubclass(model, Job)]


def explain(error: Exception) -> str:
    """What to tell people about an error that ended a job."""
    if isinstance(error, Refused):
        return str(error)
    if fault := fault_of(error):
        return f"{fault.title}. {fault.advice}"
    if isinstance(error, MemoryError):
        return "There was not enough memory. Close other programs or split the largest section, then try again."
    return f"Something unexpected went wrong ({type(error).__name__}). The log has the details."


def is_passing(error: Exception) -> bool:
    """Whether another try may succeed, as after a restart of the database."""
    return fault_of(error) not in (None, DISK_FULL)


def _attempt(job: Job) -> None:
    if job.attempts > job.tries:
        return _record(job, state=Job.State.FAILED, error=KILLED)
    try:
        import_string(job.handler)(job)
    except ClaimLost:
        logger.info("%s was taken over or deleted.", job)
    except KeyboardInterrupt:
        _record(job, attempts=F("attempts") - 1)
        raise
    except Exception as error:
        if not isinstance(error, Refused):
            logger.exception("%s failed on try %d.", job, job.attempts)
        if is_passing(error) and job.attempts < job.tries:
            _record(job)
        else:
            _record(job, state=Job.State.FAILED, error=explain(error))
    else:
        _record(job, state=Job.State.COMPLETE)
    return None


def _record(job: Job, **values: Any) -> None:
    """Give the claim up, waiting a while for a database that is restarting. With no state, the job is handed back."""
    if "state" in values:
        values["finished"] = timezone.now()
    for pause in (0.5, 1, 2, 4, 8, None):
        try:
            claims.held(job).filter(state=Job.State.RUNNING).update(claim="", **values)
            with suppress(job.DoesNotExist):
                job.refresh_from_db()
            return
        except Error as error:
            if pause is None or not is_passing(error) or connection.in_atomic_block:
                raise
            connection.close()
            time.sleep(pause)


def _wake(label: str, pk: int) -> None:
    # Celery is slow to load, and only a broker needs it here.
    from corpus.jobs.broker import wake

    wake(label, pk)
