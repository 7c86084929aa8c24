"""The real product in processes of its own, on loopback and a data folder of its own."""

import fcntl
import json
import os
import re
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil

from tests.contents import content

ROOT = Path(__file__).resolve().parent.parent
DEMO = ROOT / "corpus" / "demo" / "exercises.jsonl"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def until(condition, seconds=180, pause=0.05, despite=()):
    """Its first true value. Errors of the kinds in `despite` count as not yet."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(despite):
            if value := condition():
                return value
        time.sleep(pause)
    raise AssertionError("It never happened.")


class Server:
    def __init__(self, data_dir, *options, **environment):
        self.options = options
        team = ("DATABASE_URL", "CELERY_BROKER_URL", "DJANGO_SETTINGS_MODULE")
        inherited = {name: value for name, value in os.environ.items() if name not in team}
        self.environment = inherited | {"DITTOGRAPH_DATA_DIR": str(data_dir)} | environment
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def command(self, *arguments):
        line = [sys.executable, ROOT / "manage.py", *map(str, arguments)]
        done = subprocess.run(line, env=self.environment, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def load(self, name, sections, language, folder):
        """`sections` maps titles to lines as `content` takes them; without it, the demo is loaded."""
        path = DEMO
        if sections:
            path = folder / "bank.jsonl"
            with path.open("w", encoding="utf-8") as file:
                for title, lines in sections.items():
                    for said in (content(line) for line in lines):
                        row = {"section": title, "language": language, "text": said.text}
                        row["answers"] = [gap.answer for gap in said.gaps]
                        row["distractors"] = [gap.distractors for gap in said.gaps]
                        print(json.dumps(row), file=file)
        self.command("import_exercises", path, "--corpus", name)
        self.command("analyze", "--corpus", name)

    @contextmanager
    def worker_paused(self):
        """It is stopped while the database's locks are held here, so that it cannot be holding one."""
        data = self.environment["DITTOGRAPH_DATA_DIR"]
        (worker,) = psutil.Process(self.process.pid).children()
        write_lock = os.open(data, os.O_RDONLY)
        fcntl.flock(write_lock, fcntl.LOCK_EX)
        with closing(sqlite3.connect(f"{data}/dittograph.sqlite3", timeout=60)) as database:
            database.execute("BEGIN IMMEDIATE")
            worker.suspend()
            until(lambda: worker.status() == psutil.STATUS_STOPPED)
        os.close(write_lock)
        try:
            yield
        finally:
            worker.resume()

    def __enter__(self):
        line = [sys.executable, ROOT / "manage.py", "serve", "--port", str(self.port), *self.options]
        self.process = subprocess.Popen(line, env=self.environment, stdout=subprocess.PIPE, text=True)
        links = (re.search(r"http://\S+/\S{20,}", printed) for printed in self.process.stdout)
        self.link = next(filter(None, links)).group()
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=30)
