"""Rows that need no database: `scan`, and a bank held in Python."""

import sys
from collections.abc import Iterator
from itertools import islice

import orjson

from benchmarks.speed.bench import Bench
from benchmarks.speed.commands import beside
from benchmarks.speed.processes import ROOT, Failed, Timed, timed
from benchmarks.speed.table import Line, Skipped, duration, megabytes, spread

FEW = 3000
_RUNS = 3


def scan(bench: Bench) -> Iterator[Line]:
    yield beside("`scan`", bench, _scanned(bench), "baseline", bench.baseline)
    few = bench.part(islice(bench.records(), FEW))
    yield beside("`scan`", few, _scanned(few))


def english(bench: Bench) -> Iterator[Line]:
    records = [record for record in bench.records() if record.get("language") == "en"]
    if not records:
        raise Skipped("there are no English exercises")
    part = bench.part(records)
    yield beside("`scan` of the English exercises", part, _scanned(part), "SemHash", _semhash(part))


def held(bench: Bench) -> Iterator[Line]:
    done = timed([sys.executable, "-m", "benchmarks.speed.held_bank", bench.path], bench.warmed[1].environment)
    reading, *seconds = orjson.loads(done.output)
    measured = f"{spread(seconds)}; {duration(reading)} to read the bank"
    yield Line("One draft against a `Bank` in Python", str(bench), measured, megabytes(done.peak))


def _scanned(bench: Bench) -> Timed:
    """The median run, which is not the one that compiles the code."""
    runs = [bench.warmed[1].run("scan", bench.path, "--exit-zero") for _ in range(_RUNS)]
    return sorted(runs, key=lambda run: run.seconds)[_RUNS // 2]


def _semhash(bench: Bench) -> Timed | None:
    options, (sample, installation) = bench.options, bench.warmed
    try:
        timed([options.semhash, "-c", "import semhash"], installation.environment)
    except Failed:
        return None
    line = [options.semhash, ROOT / "benchmarks" / "speed" / "semhash_peer.py", options.semhash_model]
    timed([*line, sample], installation.environment)
    return timed([*line, bench.path], installation.environment)
