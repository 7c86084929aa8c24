"""Rows that time `analyze`, from the start of its process to the end."""

from collections.abc import Iterator

from benchmarks.speed.bench import Bench
from benchmarks.speed.processes import Timed
from benchmarks.speed.table import Line, Skipped, duration, megabytes


def first_analysis(bench: Bench) -> Iterator[Line]:
    yield beside("First `analyze`", bench, bench.analysed[1], "baseline", bench.baseline)


def growth(bench: Bench) -> Iterator[Line]:
    if len(bench.sections) < 10:
        raise Skipped("it takes ten sections")
    yield beside("Import", bench, bench.imported[1])
    yield grown(bench, bench.analysed[1], bench.tenth.analysed[1])
    yield Line("Storage after that", str(bench), megabytes(bench.analysed[0].stored_bytes))


def beside(work: str, corpus: object, ours: Timed, name: str = "", peer: Timed | None = None) -> Line:
    against = (f"{name}: {peer}", f"{peer.seconds / ours.seconds:.1f}× as fast") if peer else ()
    return Line(work, str(corpus), duration(ours.seconds), megabytes(ours.peak), *against)


def grown(bench: Bench, whole: Timed, tenth: Timed) -> Line:
    return Line(
        "First analysis",
        str(bench),
        f"{duration(whole.seconds)}, {duration(whole.cpu)} of CPU",
        megabytes(whole.peak),
        f"{bench.tenth.size:,} of them: {tenth}",
        f"{whole.seconds / tenth.seconds:.1f}× the time, {whole.cpu / tenth.cpu:.1f}× the CPU",
    )
