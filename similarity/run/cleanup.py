"""Deleting results that were replaced, or never shown."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error, connection

from corpus import jobs
from corpus.bulk import batches, tune_connection, unsynced
from similarity.engine.checkpoints import as_long_as, checkpoint
from similarity.models import Pair, Profile, Result, Run
from similarity.results import joining_on_show
from similarity.runs import is_queued

# Every transaction writes much of the queue's index out again. These take about a tenth of a second.
_PAIRS_AT_ONCE = 16_000
_RESULTS_AT_ONCE = 125
# A writer that waits for SQLite's lock sleeps between its tries.
_PAUSE_SECONDS = 0.015


def clear_away(run: Run) -> None:
    """No part may be running. Once another run is waiting, the rest is left to that one."""
    with as_long_as(lambda: not is_queued(run.corpus)):
        _delete(run, _unwanted(run))


@contextmanager
def alongside(run: Run) -> Iterator[None]:
    """Make a start in a thread while the block runs: the database does the work, so it takes nothing from Python."""
    result_ids, ended = _unwanted(run), threading.Event()
    if not result_ids or connection.in_atomic_block:
        yield
        return

    def delete() -> None:
        # `clear_away` meets the same error, and reports it.
        with suppress(Error, jobs.ClaimLost), unsynced(), as_long_as(lambda: not ended.is_set()):
            tune_connection()
            _delete(run, result_ids)
        connection.close()

    thread = threading.Thread(target=delete, name="clearing")
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


def _unwanted(run: Run) -> list[int]:
    """Unseen results, but for whole ones that wait for their profile."""
    unseen = Result.objects.filter(corpus=run.corpus, current=False).order_by("pk")
    return list(
        unseen.exclude(profile__state=Profile.State.INCOMING, arrays__isnull=False).values_list("pk", flat=True)
    )


def _delete(run: Run, result_ids: list[int]) -> None:
    for number, some in enumerate(batches(result_ids, _RESULTS_AT_ONCE)):
        pairs = Pair.objects.filter(pk__in=Pair.objects.filter(result_id__in=some).values("pk")[:_PAIRS_AT_ONCE])
        if number:
            _make_room()
        while True:
            with jobs.publishing(run):
                if pairs.delete()[0] < _PAIRS_AT_ONCE:
                    # The families that are on show go with their result, so that one loses only its pairs.
                    spared = joining_on_show(run.corpus).values("pk")
                    Result.objects.filter(pk__in=some).exclude(pk__in=spared).only("pk").delete()
                    break
            _make_room()


def _make_room() -> None:
    checkpoint(surely=True)
    time.sleep(_PAUSE_SECONDS)
