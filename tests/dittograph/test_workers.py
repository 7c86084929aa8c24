"""Real Celery workers on the tests' own database: the embedded one, and a team's on Redis."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from urllib.parse import urlsplit

import psutil
import pytest
from django.core.management import call_command
from django.db import connection

from corpus.jobs import workers
from similarity.models import Result, Run
from similarity.runs import queue_run, status
from tests.factories import DATIVE, add_section
from tests.serving import ROOT, free_port, until
from tests.similarity.helpers import retire

pytestmark = pytest.mark.django_db(transaction=True)

EMBEDDED = (sys.executable, "-m", "dittograph.worker")
TEAM = (sys.executable, "-m", "celery", "-A", "dittograph", "worker", "--concurrency", "2")


@pytest.fixture
def start():
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "dittograph.settings", "CELERY_BROKER_URL": ""}
    if connection.vendor == "postgresql":
        url = urlsplit(environment["DATABASE_URL"])
        environment["DATABASE_URL"] = url._replace(path=f"/{connection.settings_dict['NAME']}").geturl()
    started = []

    def start(*line, **more):
        started.append(subprocess.Popen(line, cwd=ROOT, env=environment | more, start_new_session=True))
        return started[-1]

    yield start
    for process in started:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def analysed(corpus):
    until(lambda: not status(corpus).pending)
    return (status(corpus).failure, status(corpus).outdated) == (None, 0)


def test_the_embedded_worker_finds_runs_works_beside_analyze_and_ends_with_its_parent(corpus, start):
    exercises = add_section(corpus, "Dativ", DATIVE)
    queue_run(corpus)
    parent = start(
        sys.executable, "-c", f"import subprocess; subprocess.Popen({EMBEDDED!r}, stdin=subprocess.PIPE).wait()"
    )
    assert analysed(corpus)
    assert workers.worker_alive()
    retire(exercises[0])
    queue_run(corpus)
    assert analysed(corpus)
    call_command("analyze", corpus=corpus.name, full=True)
    assert Run.objects.latest("pk").summary["profile"] == 2

    (worker,) = psutil.Process(parent.pid).children()
    assert worker.nice() > psutil.Process().nice()
    parent.kill()
    with suppress(psutil.NoSuchProcess):
        until(lambda: worker.status() == psutil.STATUS_ZOMBIE)


def test_a_team_worker_outlasts_redis_being_down_and_losing_its_queue(corpus, start, missing, tmp_path):
    if not shutil.which("redis-server"):
        missing("Redis is not installed.")
    port = str(free_port())
    redis = ("redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", str(tmp_path))
    broker = f"redis://127.0.0.1:{port}"
    exercises = add_section(corpus, "Dativ", DATIVE)
    run = queue_run(corpus)
    wake = f"from dittograph.celery import wake; [wake('similarity.Run', {run.pk}) for _ in range(3)]"
    assert start(sys.executable, "-c", wake, CELERY_BROKER_URL=broker).wait() == 0

    server = start(*redis)
    start(*TEAM, CELERY_BROKER_URL=broker)
    start(sys.executable, "-c", wake, CELERY_BROKER_URL=broker).wait()
    assert analysed(corpus)
    assert (Run.objects.get().attempts, Result.objects.exclude(section=None).count()) == (1, 1)

    server.kill()
    server.wait()
    retire(exercises[0])
    queue_run(corpus)
    start(*redis)
    assert analysed(corpus)


def test_a_rediss_brokers_certificate_and_name_are_checked(start, missing, tmp_path):
    def answers(address):
        ask = "from dittograph.celery import app; app.connection_for_write().ensure_connection(max_retries=0)"
        return start(sys.executable, "-c", ask, CELERY_BROKER_URL=address).wait() == 0

    if not (shutil.which("redis-server") and shutil.which("openssl")):
        missing("Redis or OpenSSL is not installed.")
    port, key, certificate = free_port(), tmp_path / "key", tmp_path / "certificate"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=redis -addext subjectAltName=IP:127.0.0.1"
    assert start(*request.split(), "-keyout", key, "-out", certificate).wait() == 0
    redis = f"redis-server --bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    start(*redis.split(), "--tls-key-file", key, "--tls-cert-file", certificate, "--dir", tmp_path)
    until(lambda: answers(f"rediss://127.0.0.1:{port}/0?ssl_ca_certs={certificate}"))
    assert not answers(f"rediss://127.0.0.1:{port}/0")
    assert not answers(f"rediss://localhost:{port}/0?ssl_ca_certs={certificate}")
