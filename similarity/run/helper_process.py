"""A second process for a large run without a broker. Finding and scoring are Python, which threads cannot share."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from django.conf import settings
from django.db import connection
from django.db.models import Sum
from django.db.models.functions import Length

from corpus import jobs
from corpus.bulk import tune_connection, unsynced
from corpus.jobs import claims, workers
from corpus.models import Exercise
from corpus.models.jobs import PENDING
from similarity.engine.threads import cores
from similarity.models import Part, Run
from similarity.runs import outdated_sections

# Characters, as in about 5,000 sentences. With fewer, starting another process costs as much as it saves.
LEAST_LENGTH = 200_000
_OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # Windows's way to say `process_group=0`.
_NEEDED = ("similarity.run.analysis", "scipy.sparse", "scipy.cluster.hierarchy")
_START = "import django; django.setup(); from similarity.run.helper_process import take_parts; take_parts({run})"


@contextmanager
def helper_process(run: Run) -> Iterator[bool]:
    """While the block runs, which is told if there is one. It claims parts as any worker does, so it may safely die."""
    if settings.CELERY_BROKER_URL or connection.in_atomic_block or not _is_worth_it(run):
        yield False
        return
    line = [sys.executable, "-P", "-c", _START.format(run=run.pk)]
    # In a process group of its own, so that Ctrl-C reaches only the run, which then stops it.
    with subprocess.Popen(line, stdin=subprocess.PIPE, process_group=0, creationflags=_OWN_GROUP) as helper:
        try:
            yield True
        finally:
            helper.kill()


@unsynced()
def take_parts(run_id: int) -> None:
    workers.end_with_parent()
    for module in _NEEDED:
        import_module(module)
    workers.tune_process()
    tune_connection()
    stages = Part.Stage.FIND, Part.Stage.SCORE
    waiting = Part.objects.filter(run_id=run_id, stage__in=stages, state__in=PENDING).order_by("pk")
    while True:
        if free := next(filter(claims.is_free, waiting.all()), None):
            jobs.execute(free)
        else:
            time.sleep(0.05)


def _is_worth_it(run: Run) -> bool:
    sections = run.corpus.sections.all() if run.full else outdated_sections(run.corpus)
    # One section is one part, and its findings would only wait for the helper to start.
    if not sections[1:].exists():
        return False
    changed = Exercise.objects.active().filter(section__in=sections)
    return cores() > 1 and changed.aggregate(length=Sum(Length("revision__text"), default=0))["length"] >= LEAST_LENGTH
