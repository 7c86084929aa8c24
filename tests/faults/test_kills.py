"""Each part is killed outright at every step of an import and of its analysis."""

import os
import signal
import time
from functools import partial

import psutil
import pytest
from celery import Celery

from corpus.jobs import KILLED
from corpus.models import Import
from tests.dittograph.test_serve import has_ended
from tests.faults.sites import STAGES, at_stage, kill_children, kill_group
from tests.faults.working import SECTION_SIZE, bank, saved_verdicts, watched
from tests.serving import until

pytestmark = pytest.mark.slow

FIRST, SECOND = 200, 4000
POINTS = {
    "corpus_import": ["step LIKE 'Reading%'", "step LIKE 'Storing%' AND done < total", "done > 0 AND done = total"],
    "similarity_run": [at_stage(stage) for stage in STAGES],
}


def embedded_worker(site, _):
    kill_children(site.process)


def web_process(site, _):
    site.process.kill()
    site.process.wait()
    site.serve()


def all_of_serve(site, _):
    kill_group(site.process)
    site.serve()


def ctrl_c(site, _):
    family = psutil.Process(site.process.pid).children(recursive=True)
    os.killpg(site.process.pid, signal.SIGINT)
    assert site.process.wait(60) == 0
    assert until(lambda: family and all(map(has_ended, family)), seconds=20)
    site.serve()


def pool_processes(site, _):
    kill_children(site.workers[-1])


def workers_machine(site, _):
    kill_group(site.workers[-1])
    site.add_worker()


def postgresql(site, service):
    service("postgres").stop()
    time.sleep(2)
    service("postgres").start()


def redis_and_its_queue(site, service):
    service("redis").stop()
    time.sleep(2)
    service("redis").start()


def flushed_then_delivered_twice(site, service):
    service("redis").client.flushall()
    with Celery(set_as_current=False) as app, app.connection_for_write(service("redis").url) as broker:
        for label in 2 * ("corpus.Import", "similarity.Run", "similarity.Part"):
            for (pk,) in site.rows(f"SELECT id FROM {label.replace('.', '_')}"):
                app.send_task("dittograph.execute", (label, pk), queue="dittograph", connection=broker)


def strike(site, fault, service):
    """Returns the jobs that it hit. A step that is over before anyone sees it is passed by."""
    hit = []
    for table, points in POINTS.items():
        pending, left = f"{table} WHERE state IN ('queued', 'running')", list(points)
        while (point := until(partial(step_or_end, site, pending, left), seconds=600, pause=0.01)) != "end":
            fault(site, service)
            hit.append((table, point))
            left.remove(point)
    return hit


def step_or_end(site, pending, points):
    reached = next((point for point in points if site.count(f"{pending} AND {point}")), None)
    return reached or (not site.count(pending) and "end")


@pytest.mark.parametrize(
    ("mode", "fault"),
    [
        *(("embedded", fault) for fault in (embedded_worker, web_process, all_of_serve, ctrl_c)),
        *(("team", fault) for fault in (pool_processes, workers_machine, web_process, postgresql)),
        *(("team", fault) for fault in (redis_and_its_queue, flushed_then_delivered_twice)),
    ],
    ids=lambda value: getattr(value, "__name__", value),
)
def test_the_work_completes_once_and_no_verdict_is_lost(new_site, request, mode, fault):
    site = new_site(mode).open()
    files = {"first.jsonl": bank(FIRST, "first"), "second.jsonl": bank(SECOND, "second")}
    site.bring_in(files["first.jsonl"], "first.jsonl")
    upload = site.upload(files["second.jsonl"], "second.jsonl")
    with watched(site) as seen:
        site.ask("POST", f"{upload}apply/", json={})
        hit = strike(site, fault, request.getfixturevalue)
        site.settle()
    print(hit, seen.statuses, len(seen.acknowledged))

    assert {table for table, *_ in hit} == set(POINTS) and site.failures() == []
    assert seen.totals <= {FIRST, FIRST + SECOND} and seen.sizes == {(SECTION_SIZE, SECTION_SIZE)}
    assert seen.statuses <= {200, 201, 503, "no answer"}
    # The last may have been saved with its answer lost.
    assert saved_verdicts(site) in (seen.acknowledged, [*seen.acknowledged, len(seen.acknowledged)])
    assert site.count("corpus_exercise") == site.count("corpus_revision") == FIRST + SECOND
    assert site.count("review_action WHERE kind = 'import'") == 2
    assert site.count("similarity_result") == site.count("corpus_section") + 1
    assert site.own_files() == files and site.count("corpus_sourcefile") == 2
    assert all(site.findings())

    def results():
        return site.figures(), site.findings(), site.count("similarity_pair"), site.count("similarity_family")

    disturbed = results()
    site.ask("POST", "/runs/", json={"full": True})
    site.settle()
    assert disturbed == results()


@pytest.mark.parametrize(("mode", "fault"), [("embedded", embedded_worker), ("team", pool_processes)])
def test_an_import_whose_worker_dies_every_time_fails_with_a_reason_and_can_be_tried_again(new_site, mode, fault):
    site = new_site(mode).open()
    upload = site.upload(bank(SECOND, "second"))
    site.ask("POST", f"{upload}apply/", json={})
    for attempt in range(1, Import.tries + 1):
        until(lambda n=attempt: site.count(f"corpus_import WHERE state = 'running' AND attempts = {n}"), pause=0.01)
        fault(site, None)
    site.settle()
    assert (site.ask("GET", upload)["error"], site.count("corpus_exercise")) == (KILLED, 0)
    site.ask("POST", f"{upload}apply/", json={})
    until(lambda: site.ask("GET", upload)["stage"] == "done")
    assert site.ask("GET", "/exercises/")["count"] == SECOND
