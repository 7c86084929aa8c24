"""Import, analysis and pages on PostgreSQL with two Celery workers. `.ci/with-services` starts the services."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import orjson

from benchmarks.speed.bench import Bench
from benchmarks.speed.commands import beside, grown
from benchmarks.speed.installation import SERVICES, Installation
from benchmarks.speed.pages import idle_pages
from benchmarks.speed.processes import ROOT, Timed, running, timed
from benchmarks.speed.table import Line, Skipped

WORKERS = 2
_WORKER = (
    "-m",
    "celery",
    "-A",
    "dittograph.celery",
    "worker",
    "--concurrency",
    1,
    "--without-mingle",
    "--without-gossip",
)


def team(bench: Bench) -> Iterator[Line]:
    if not (shutil.which("redis-server") and shutil.which("psql")):
        raise Skipped("PostgreSQL and Redis are not installed")
    (_, tenth, _), (loaded, analysed, pages) = (
        _with_services(bench.tenth, 0),
        _with_services(bench, bench.options.rounds),
    )
    for line in (beside("Import", bench, loaded), grown(bench, analysed, tenth), *pages):
        yield replace(line, work=f"{line.work}, on PostgreSQL")


def _with_services(bench: Bench, rounds: int) -> tuple[Timed, Timed, list[Line]]:
    line = [ROOT / ".ci" / "with-services", sys.executable, "-m", __name__, bench.path, bench.options.scratch, rounds]
    as_installed = bench.warmed[1].environment | {"POSTGRES_OPTIONS": ""}
    loaded, analysed, pages = orjson.loads(timed(line, as_installed, errors=None).output)
    return Timed(**loaded), Timed(**analysed), [replace(Line(**each), corpus=str(bench)) for each in pages]


def main(path: str, scratch: str, rounds: str) -> None:
    installation = Installation(Path(scratch))
    installation.environment |= {name: os.environ[name] for name in SERVICES}
    loaded = installation.load(Path(path))
    with ExitStack() as stack:
        lines = ([sys.executable, *_WORKER, "--hostname", number] for number in range(WORKERS))
        workers = [stack.enter_context(running(line, installation.environment)) for line in lines]
        waited = installation.probe("wait")
        # Each worker's own peak, though they may not have come at one time.
        analysed = replace(waited, peak=sum(each.peak for each in workers), cpu=sum(each.cpu for each in workers))
        pages = [idle_pages(installation, "", int(rounds))] if int(rounds) else []
    print(orjson.dumps([loaded, analysed, pages]).decode())


if __name__ == "__main__":
    main(*sys.argv[1:])
