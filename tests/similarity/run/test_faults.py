"""Runs whose process is killed outright."""

import multiprocessing
import os
import signal

import pytest
from django.db import connection

from corpus import jobs
from similarity.models import Pair, Result, Run
from similarity.run import across, fit, publish, score
from similarity.runs import queue_run, status
from tests.factories import analyse
from tests.similarity.helpers import retire

pytestmark = pytest.mark.django_db(transaction=True)


def killed(run, module, name, when=lambda *_: True):
    """Work on the run in another process, which dies on such a call. Returns whether it did."""
    real = getattr(module, name)

    def deadly(*arguments):
        return os.kill(os.getpid(), signal.SIGKILL) if when(*arguments) else real(*arguments)

    def work():
        setattr(module, name, deadly)
        jobs.execute(run)

    connection.close()
    process = multiprocessing.get_context("fork").Process(target=work)
    process.start()
    process.join()
    run.refresh_from_db()
    return process.exitcode == -signal.SIGKILL


def deaths(*arguments):
    return next(count for count in range(10) if not killed(*arguments))


def on_show():
    return sorted(Pair.objects.published().exclude(section=None).values_list("a", "b", "score"))


@pytest.mark.parametrize(
    "point",
    [(fit, "fit"), (publish, "insert_rows"), (publish, "show"), (across, "nearest_elsewhere")],
    ids=lambda point: point[1],
)
def test_a_killed_run_shows_nothing_partial_and_is_finished_by_the_next_worker(corpus, course, point):
    before, run = on_show(), queue_run(corpus, full=True)
    assert killed(run, *point)
    assert (on_show(), status(corpus).outdated) == (before, 0)
    assert jobs.unclaimed()[0] == run
    jobs.execute(run)
    assert (run.state, run.summary["profile"], run.summary["across"]) == ("complete", 2, "complete")
    assert (on_show(), Result.objects.count()) == (before, 4)


def test_a_section_that_kills_every_worker_fails_alone_until_it_changes(corpus, course):
    def poisoned(materials, *_):
        return course[1][0].section_id in [material.section_id for material in materials]

    retire(course[0][0])
    retire(course[1][0])
    assert deaths(queue_run(corpus), score, "score_sections", poisoned) == 5
    assert status(corpus).failure.error == f"“Wetter” could not be analysed. {jobs.KILLED}"
    assert status(corpus).outdated == 1
    retire(course[2][0])
    assert deaths(queue_run(corpus), score, "score_sections", poisoned) == 0
    assert status(corpus).outdated == 1
    retire(course[1][1])
    analyse(corpus)
    assert status(corpus).outdated == 0


def test_a_run_that_kills_every_worker_fails_with_a_reason(corpus, course):
    assert deaths(queue_run(corpus, full=True), fit, "fit") == Run.tries
    assert status(corpus).failure.error == jobs.KILLED


def test_the_run_stands_when_the_pass_across_sections_kills_every_worker(corpus, course):
    run = queue_run(corpus, full=True)
    assert deaths(run, across, "nearest_elsewhere") == 3
    assert (run.state, run.summary["across"], run.summary["across_error"]) == ("complete", "failed", jobs.KILLED)
