import errno
import socket
import threading
from datetime import timedelta

import pytest
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from corpus import jobs
from corpus.errors import Refused
from corpus.jobs import claims, doorbell, execution, workers
from corpus.models import Corpus, Worker
from similarity.models import Run


@pytest.fixture
def job(corpus):
    return Run.objects.create(corpus=corpus)


@pytest.fixture
def handle(monkeypatch):
    return lambda handler: monkeypatch.setattr("similarity.run.analysis.perform", handler)


def raising(error):
    def handler(job):
        raise error

    return handler


def test_a_job_that_is_delivered_twice_is_done_once(job, handle):
    calls = []
    handle(lambda job: calls.append(jobs.execute(Run(pk=job.pk))))
    assert [jobs.execute(job), jobs.execute(Run(pk=job.pk))] == [True, False]
    assert (calls, job.state, job.attempts) == ([False], "complete", 1)


@pytest.mark.django_db(transaction=True)
def test_of_workers_that_start_together_one_gets_the_job(job, handle):
    calls, together = [], threading.Barrier(6)
    handle(calls.append)

    def work():
        together.wait()
        jobs.execute(Run(pk=job.pk))
        connection.close()

    workers = [threading.Thread(target=work) for _ in range(6)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert calls == [job]


def test_a_second_run_of_a_corpus_waits_for_the_first(job, handle):
    second, started = Run.objects.create(corpus=job.corpus), []
    handle(lambda _: started.append((jobs.execute(second), jobs.unclaimed())))
    jobs.execute(job)
    assert started == [(False, [])]
    assert jobs.unclaimed() == [second]


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (Refused("The file has no exercises."), "The file has no exercises."),
        (OSError(errno.ENOSPC, "No space left on device"), "Free some space"),
        (KeyError("secret"), "Something unexpected went wrong (KeyError). The log has the details."),
    ],
)
def test_a_failure_is_recorded_in_words_for_people(job, handle, error, message):
    handle(raising(error))
    jobs.execute(job)
    assert job.state == "failed"
    assert message in job.error


def test_a_job_that_loses_its_database_is_tried_a_few_times(job, handle):
    handle(raising(OperationalError("the connection is closed")))
    jobs.execute(job)
    assert jobs.unclaimed() == [job]
    jobs.finish(job)
    assert (job.state, job.attempts) == ("failed", job.tries)
    assert "The database cannot be reached" in job.error


def test_an_interrupted_job_is_handed_back_without_using_up_a_try(job, handle):
    handle(raising(KeyboardInterrupt()))
    with pytest.raises(KeyboardInterrupt):
        jobs.execute(job)
    assert (jobs.unclaimed(), job.attempts) == ([job], 0)


def test_handing_back_leaves_the_jobs_of_other_workers_alone(job, handle):
    handle(lambda _: jobs.hand_back())
    other = Corpus.objects.create(name="Other")
    elsewhere = Run.objects.create(corpus=other, state="running", claim="far", attempts=1, heartbeat=timezone.now())
    jobs.execute(job)
    elsewhere.refresh_from_db()
    assert (job.state, job.attempts, elsewhere.claim, elsewhere.attempts) == ("complete", 1, "far", 1)


def test_a_job_on_another_machine_is_taken_over_once_its_heartbeats_stop(job):
    Run.objects.update(state="running", claim="elsewhere", heartbeat=timezone.now())
    assert jobs.unclaimed() == []
    Run.objects.update(heartbeat=timezone.now() - 2 * claims.SILENCE)
    assert jobs.unclaimed() == [job]


def test_a_silent_job_on_this_machine_is_left_alone_while_its_worker_lives(job, handle):
    swept = []

    def fall_silent(job):
        Run.objects.update(heartbeat=timezone.now() - timedelta(hours=8))
        swept.append(jobs.unclaimed())

    handle(fall_silent)
    jobs.execute(job)
    assert swept == [[]]


def test_a_worker_that_lost_its_claim_can_neither_publish_nor_end_the_job(job, handle):
    def publish_late(job):
        Run.objects.update(claim="successor")
        with jobs.publishing(job):
            Corpus.objects.update(name="Late")

    handle(publish_late)
    jobs.execute(job)
    assert (Corpus.objects.get().name, Run.objects.get().state) == ("Course", "running")


def test_a_row_that_is_queued_again_gets_all_its_tries_again(job, handle):
    handle(lambda job: None)
    Run.objects.update(attempts=job.tries)
    jobs.execute(job)
    assert job.state == "complete"


def test_progress_is_throttled_but_every_step_and_its_end_are_told(job, handle, monkeypatch):
    monkeypatch.setattr(execution, "REPORT_SECONDS", 3600)
    heard = []
    handle(lambda job: [jobs.report(job, step, done, 50) for step in ("Reading", "Saving") for done in range(51)])
    jobs.execute(job, lambda *progress: heard.append(progress))
    assert heard == [("Reading", 0, 50), ("Reading", 50, 50), ("Saving", 0, 50), ("Saving", 50, 50)]


@pytest.mark.django_db(transaction=True)
def test_a_worker_is_woken_after_the_commit_and_a_stalled_broker_holds_nobody_up(job, settings, monkeypatch):
    settings.CELERY_BROKER_URL = "redis://127.0.0.1"
    woken, answered, done = threading.Event(), threading.Event(), threading.Event()
    monkeypatch.setattr(execution, "_wake", lambda *_: (woken.set(), answered.wait(30), done.set()))
    with transaction.atomic():
        jobs.enqueue(job)
        assert not woken.wait(0.05)
    assert woken.wait(30)
    assert not done.is_set()
    answered.set()


def test_a_worker_counts_as_alive_for_a_short_while_after_its_last_sign(db):
    assert not workers.worker_alive()
    workers.note_worker(socket.gethostname())
    assert workers.worker_alive()
    Worker.objects.update(seen=timezone.now() - 2 * workers.WORKER_SILENCE)
    assert not workers.worker_alive()


def test_without_a_broker_a_job_rings_the_doorbell_once_it_is_committed(
    corpus, settings, tmp_path, django_capture_on_commit_callbacks
):
    settings.CELERY_BROKER_URL, settings.DATA_DIR = "", tmp_path
    with django_capture_on_commit_callbacks(execute=True):
        jobs.enqueue(Run.objects.create(corpus=corpus))
        assert doorbell.last_rung() == 0
    assert doorbell.last_rung() > 0
