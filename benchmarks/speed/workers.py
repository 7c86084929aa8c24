"""One Celery worker against two, on a PostgreSQL and a Redis that `.ci/with-services` starts for the purpose."""

import shutil
import sys
from collections.abc import Iterator

from benchmarks.speed.bench import Bench
from benchmarks.speed.installation import Installation
from benchmarks.speed.processes import ROOT, timed
from benchmarks.speed.table import Line, Skipped, duration, megabytes


def workers(bench: Bench) -> Iterator[Line]:
    if not (shutil.which("redis-server") and shutil.which("psql")):
        raise Skipped("PostgreSQL and Redis are not installed")
    line = [ROOT / ".ci" / "with-services", sys.executable, "-m", "benchmarks.speed.probes.team", bench.path]
    runs = [timed([*line, count], Installation(bench.options.scratch).environment) for count in (1, 2)]
    (one, one_peak), (two, two_peak) = (map(float, run.output.split()) for run in runs)
    yield Line(
        "First analysis by two workers, a core each",
        str(bench),
        duration(two),
        megabytes(two_peak),
        f"one worker: {duration(one)}, {megabytes(one_peak)}",
        f"{one / two:.1f}× as fast",
    )
