"""The product with a data folder of its own, used through its commands and its server."""

import gzip
import http.client
import os
import re
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import orjson

from benchmarks.speed.processes import ROOT, Failed, Timed, Watched, running, timed

NAME = "Benchmark"
# Nobody's real database is touched, and Python caches its bytecode as it does for a user.
SERVICES = ("DATABASE_URL", "CELERY_BROKER_URL")
_NOT_INHERITED = {*SERVICES, "DITTOGRAPH_URL", "DJANGO_SETTINGS_MODULE", "PYTHONDONTWRITEBYTECODE"}
_PATIENCE_SECONDS = 900


class Installation:
    def __init__(self, scratch: Path) -> None:
        self.folder = scratch / secrets.token_hex(4)
        self.environment = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
        self.environment.setdefault("PYTHONPYCACHEPREFIX", str(scratch / "bytecode"))
        self.environment["DITTOGRAPH_DATA_DIR"] = str(self.folder)

    def copy(self) -> "Installation":
        other = Installation(self.folder.parent)
        shutil.copytree(self.folder, other.folder)
        # Or the disk would still be busy with the copy while the next thing is timed.
        os.sync()
        return other

    def run(self, *arguments: object) -> Timed:
        return timed([sys.executable, ROOT / "manage.py", *arguments], self.environment)

    def load(self, path: Path) -> Timed:
        return self.run("import_exercises", path, "--corpus", NAME)

    def analyse(self) -> Timed:
        return self.run("analyze", "--corpus", NAME)

    def probe(self, name: str, *arguments: object) -> Timed:
        """Run a module of `probes` inside the product."""
        return timed([sys.executable, "-m", f"benchmarks.speed.probes.{name}", *arguments], self.environment)

    @property
    def stored_bytes(self) -> int:
        return sum(path.stat().st_size for path in self.folder.rglob("*") if path.is_file())

    @cached_property
    def survey(self) -> dict[str, Any]:
        """A session, the corpus's addresses and their query counts: see `probes.survey`."""
        return orjson.loads(self.probe("survey").output)

    @contextmanager
    def serving(self, session: dict[str, Any] | None = None) -> Iterator["Server"]:
        survey, has_workers = session or self.survey, SERVICES[0] in self.environment
        line = [sys.executable, ROOT / "manage.py", "serve", "--port", 0, *["--no-worker"] * has_workers]
        with running(line, self.environment) as process:
            ports = (re.search(r"http://[^/]+:(\d+)/", line) for line in process.stdout or ())
            if not (found := next(filter(None, ports), None)):
                raise Failed("The server did not start.")
            with closing(http.client.HTTPConnection("127.0.0.1", int(found[1]))) as connection:
                server = Server(process, connection, survey["cookies"], survey["corpus"])
                # A run with nothing to do shows that the worker is up.
                server.api("runs/", {})
                server.wait_until_idle()
                yield server


@dataclass
class Server:
    process: Watched
    connection: http.client.HTTPConnection
    cookies: dict[str, str]
    # The path of the corpus's overview.
    corpus: str

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.connection.port}"

    def request(self, path: str, body: object = None) -> tuple[float, Any]:
        """The seconds until the last byte, and the answer if it is JSON. With a body, it is a POST."""
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies["csrftoken"],
            "Content-Type": "application/json",
            "Accept-Encoding": "gzip",
        }
        start = time.perf_counter()
        self.connection.request(*(("GET", path, None) if body is None else ("POST", path, orjson.dumps(body))), headers)
        response = self.connection.getresponse()
        data = response.read()
        seconds = time.perf_counter() - start
        data = gzip.decompress(data) if response.getheader("Content-Encoding") else data
        if response.status >= 400:
            raise Failed(f"{path} answered {response.status}: {data[:300]!r}")
        return seconds, orjson.loads(data) if response.getheader("Content-Type") == "application/json" else None

    def api(self, path: str, body: object = None) -> Any:
        return self.request(f"/api{self.corpus}{path}", body)[1]

    def is_analysing(self) -> bool:
        states = [run["state"] for run in self.api("runs/")["results"]]
        if "failed" in states:
            raise Failed("An analysis failed on the server.")
        return bool({"queued", "running"} & set(states))

    def wait_until_idle(self) -> None:
        give_up = time.monotonic() + _PATIENCE_SECONDS
        while self.is_analysing():
            if time.monotonic() > give_up:
                raise Failed("The server's analysis does not end.")
            time.sleep(0.2)
