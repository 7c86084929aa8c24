"""A whole installation in processes of its own, used through its API and watched through its database."""

import io
import json
import os
import signal
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import suppress

import psutil
import psycopg
import requests

from similarity.models import Part
from tests.serving import ROOT, Server, until

REVIEWERS = 20
_CAST = f"""
import django, json
django.setup()
from django.contrib.auth.models import User
from accounts.models import Token
from corpus.models import Corpus, Role
from corpus import database
database.prepare()
owner, *others = users = [User.objects.create_user(f"reviewer{{n}}" if n else "owner") for n in range({REVIEWERS} + 1)]
corpus = Corpus.start("Course", owner.pk)
for user in others:
    corpus.members.create(user=user, role=Role.REVIEWER)
print(json.dumps([Token.issue(user=user, name="Tests").secret for user in users]))
"""


class Site(Server):
    """With a broker, its workers run by themselves, each with a data folder of its own."""

    def __init__(self, folder, **environment):
        folder.mkdir(exist_ok=True)
        super().__init__(folder / "data", **environment)
        self.folder, self.log = folder, folder / "log"
        self.api = f"{self.url}/api/corpora/1"
        self.started, self.workers, self.reading = [], [], None

    def python(self, script):
        environment = self.environment | {"DJANGO_SETTINGS_MODULE": "dittograph.settings"}
        return subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=environment, text=True)

    def open(self, **options):
        """With a corpus, its owner and its reviewers."""
        self.token, *self.reviewers = json.loads(self.python(_CAST))
        if "CELERY_BROKER_URL" in self.environment:
            self.add_worker()
        self.serve(**options)
        return self

    def spawn(self, *line, env=None, **options):
        with self.log.open("a") as log:
            options |= {"cwd": ROOT, "env": self.environment | (env or {}), "stdout": log, "stderr": log}
            self.started.append(subprocess.Popen([sys.executable, *line], start_new_session=True, **options))
        return self.started[-1]

    def serve(self, **options):
        apart = ["--no-worker"] if "CELERY_BROKER_URL" in self.environment else []
        self.process = self.spawn("manage.py", "serve", "--port", str(self.port), *apart, **options)
        until(lambda: requests.get(f"{self.url}/sign-in/"), despite=requests.ConnectionError)

    def add_worker(self):
        name = f"worker{len(self.started)}"
        line = ("-m", "celery", "-A", "dittograph.celery", "worker", "--concurrency", "2", "--hostname", name)
        self.workers.append(self.spawn(*line, env={"DITTOGRAPH_DATA_DIR": str(self.folder / name)}))

    def close(self):
        for process in self.started:
            kill_group(process)
        if self.reading:
            self.reading.close()

    def send(self, method, path, token=None, **options):
        # A response that is kept would otherwise keep its connection open.
        headers = {"Authorization": f"Bearer {token or self.token}", "Connection": "close"}
        return requests.request(method, self.api + path, headers=headers, timeout=120, **options)

    def ask(self, method, path, token=None, **options):
        response = self.send(method, path, token, **options)
        assert response.ok, f"{method} {path}: {response.status_code} {response.text}"
        return response.content and response.json()

    def rows(self, statement):
        if self.reading is None or getattr(self.reading, "closed", False):
            url, folder = self.environment.get("DATABASE_URL"), self.environment["DITTOGRAPH_DATA_DIR"]
            file = f"{folder}/dittograph.sqlite3"
            self.reading = psycopg.connect(url, autocommit=True) if url else sqlite3.connect(file, timeout=30)
        return self.reading.execute(statement).fetchall()

    def count(self, rows):
        return until(lambda: self.rows(f"SELECT count(*) FROM {rows}"), despite=psycopg.OperationalError)[0][0]

    def upload(self, data, name="bank.jsonl"):
        """Up to its preview. Returns the import's path."""
        path = f"/imports/{self.ask('POST', '/imports/', files={'files': (name, data)})['id']}/"
        self.settle()
        return path

    def bring_in(self, data, name="bank.jsonl"):
        self.ask("POST", self.upload(data, name) + "apply/", json={})
        self.settle()

    def settle(self):
        """Wait for every import and run to end."""
        jobs = " UNION ALL ".join(f"SELECT state FROM {table}" for table in JOBS)
        until(lambda: not self.count(f"({jobs}) AS jobs WHERE state IN ('queued', 'running')"), seconds=600)

    def failures(self):
        return [error for table in JOBS for (error,) in self.rows(f"SELECT error FROM {table} WHERE state = 'failed'")]

    def figures(self):
        """Of each section, by its title."""
        pages = [self.ask("GET", "/results/?page_size=1000")]
        while pages[-1]["next"]:
            pages.append(self.ask("GET", f"/results/?page_size=1000&page={len(pages) + 1}"))
        results = [each for page in pages for each in page["results"]]
        assert all(each["is_current"] for each in results)
        return {each["title"]: each["result"] for each in results}

    def findings(self):
        """As the run stored them, and as they stand in the queue. Without ids, which a restore may give anew."""
        stored = self.rows("SELECT kind, fingerprint FROM similarity_finding")
        return sorted(stored), sorted(self.rows("SELECT kind, fingerprint, size, state FROM review_entry"))

    def own_files(self):
        """The default export, which is made from the stored source files: each file's bytes, by its name."""
        with zipfile.ZipFile(io.BytesIO(self.send("GET", "/export/?format=own").content)) as archive:
            return {name: archive.read(name) for name in archive.namelist()}


JOBS = ("corpus_import", "corpus_staging", "similarity_run", "similarity_part")
STAGES = Part.Stage.values


def at_stage(stage):
    """A condition on a run: some process is at work on a part of this stage."""
    return f"id IN (SELECT run_id FROM similarity_part WHERE stage = '{stage}' AND state = 'running')"


def kill_group(process):
    if process.returncode is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def kill_children(process):
    for child in psutil.Process(process.pid).children():
        child.kill()
