"""Rows that time a whole command, from the start of its process to the end."""

import csv
from collections.abc import Iterator

from benchmarks.speed.bench import Bench
from benchmarks.speed.installation import NAME, Installation
from benchmarks.speed.processes import Timed
from benchmarks.speed.table import Line, Skipped, duration, megabytes, spread

FULL_RUNS = 4


def first_analysis(bench: Bench) -> Iterator[Line]:
    yield beside("First `analyze`", bench, bench.analysed[1], "baseline", bench.baseline)


def full_analysis(bench: Bench) -> Iterator[Line]:
    ours = bench.analysed[0].copy().analyse("--full")
    yield beside("`analyze --full`, stored tags", bench, ours, "baseline", bench.baseline)


def beside(work: str, corpus: object, ours: Timed, name: str = "", peer: Timed | None = None) -> Line:
    against = (f"{name}: {peer}", f"{peer.seconds / ours.seconds:.1f}× as fast") if peer else ()
    return Line(work, str(corpus), duration(ours.seconds), megabytes(ours.peak), *against)


def start(bench: Bench) -> Iterator[Line]:
    for arguments in (["--help"], ["report", "--corpus", NAME]):
        runs = [bench.analysed[0].run(*arguments) for _ in range(bench.options.rounds + 1)][1:]
        peak = megabytes(max(run.peak for run in runs))
        yield Line(f"`dittograph {arguments[0]}`", str(bench), spread([run.seconds for run in runs]), peak)


def importing(bench: Bench) -> Iterator[Line]:
    yield beside("Import from JSON Lines", bench, bench.imported[1])
    path = bench.new_folder() / "exercises.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(columns := ["id", "section", "language", "text", "answers"])
        writer.writerows(
            [*(one.get(name) for name in columns[:-1]), ";".join(one["answers"])] for one in bench.records()
        )
    yield beside("Import from CSV", bench, Installation(bench.options.scratch).load(path))


def growth(bench: Bench) -> Iterator[Line]:
    if len(bench.sections) < 10:
        raise Skipped("it takes ten sections")
    whole, tenth = bench.analysed[1], bench.tenth.analysed[1]
    yield Line(
        f"First `analyze` of {len(bench.sections) / len(bench.tenth.sections):.0f}× the sections",
        str(bench),
        duration(whole.seconds),
        megabytes(whole.peak),
        f"{bench.tenth.size:,} of them: {tenth}",
        f"{whole.seconds / tenth.seconds:.1f}× the time",
    )


def storage(bench: Bench) -> Iterator[Line]:
    installation = bench.tenth.analysed[0].copy()
    sizes = [installation.stored_bytes]
    for _ in range(FULL_RUNS):
        installation.analyse("--full")
        sizes.append(installation.stored_bytes)
    runs = f"the first `analyze` and each of {FULL_RUNS} `--full`"
    yield Line(f"Storage after {runs}", str(bench.tenth), ", ".join(map(megabytes, sizes)))
    size = bench.analysed[0].stored_bytes
    yield Line("Storage after the first `analyze`", str(bench), f"{megabytes(size)}, {size / bench.size:,.0f} B each")
