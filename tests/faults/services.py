"""A PostgreSQL and a Redis that a test may stop and start, each on a free port of loopback."""

import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg
import redis

from tests.serving import free_port, until

POSTGRES_PROGRAMS = max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)


class Postgres:
    def __init__(self):
        self.folder, self.port, password = Path(tempfile.mkdtemp()), free_port(), secrets.token_hex(16)
        self.url = f"postgres://dittograph:{password}@127.0.0.1:{self.port}"
        (self.folder / "password").write_text(password)
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-Udittograph", "--pwfile=password", "-Ascram-sha-256", "-EUTF8", "--locale=C.UTF-8", "-N")
        self.start()

    def _run(self, program, *arguments):
        line = [POSTGRES_PROGRAMS / program, "-D", "data", *arguments]
        subprocess.run(line, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        self._run("pg_ctl", "start", "-w", "-l", "log", "-o", f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=off")

    def stop(self):
        """As in a crash: the next start has to recover."""
        self._run("pg_ctl", "stop", "-m", "immediate")

    def new_database(self):
        name = f"test_{secrets.token_hex(4)}"
        with psycopg.connect(f"{self.url}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self.url}/{name}"


class Redis:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(self.url)
        self.start()

    def start(self):
        line = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--dir", self.folder]
        self.process = subprocess.Popen(line, stdout=subprocess.DEVNULL)
        until(self.client.ping, despite=redis.ConnectionError)

    def stop(self):
        self.process.kill()
        self.process.wait()
