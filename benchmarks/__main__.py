"""Measure Dittograph's speed and memory beside its peers, and print a Markdown table. See docs/performance.md."""

import argparse
import signal
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from benchmarks.speed import browsing, commands, pages, scans, team, transfers
from benchmarks.speed.bench import Bench, Options
from benchmarks.speed.processes import Failed
from benchmarks.speed.table import Line, Skipped, table

Choice = Callable[[Sequence[Bench]], Iterable[Bench]]


def each(benches: Sequence[Bench]) -> Iterable[Bench]:
    return benches


def first(benches: Sequence[Bench]) -> Iterable[Bench]:
    return benches[:1]


def largest(benches: Sequence[Bench]) -> Iterable[Bench]:
    return [max(benches, key=lambda bench: bench.size)]


def widest(benches: Sequence[Bench]) -> Iterable[Bench]:
    """The corpus with the largest section."""
    return [max(benches, key=lambda bench: max(bench.sections.values()))]


def extremes(benches: Sequence[Bench]) -> Iterable[Bench]:
    return dict.fromkeys([*largest(benches), *widest(benches)])


ROWS: dict[str, tuple[Callable[[Bench], Iterable[Line]], Choice]] = {
    "scan": (scans.scan, first),
    "english": (scans.english, largest),
    "held": (scans.held, largest),
    "first": (commands.first_analysis, each),
    "drop": (browsing.dropped, first),
    "findings": (browsing.findings_after_edit, widest),
    "edit": (browsing.edit, largest),
    "draft": (pages.draft, largest),
    "pages": (pages.pages, extremes),
    "busy": (pages.busy_pages, first),
    "idle": (pages.idle, first),
    "drawn": (browsing.drawn, extremes),
    "verdict": (browsing.verdict, largest),
    "import": (transfers.imports, largest),
    "export": (transfers.exports, largest),
    "growth": (commands.growth, largest),
    "team": (team.team, largest),
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("corpora", nargs="+", type=_file, metavar="CORPUS.jsonl", help="native records, each with a language")
    add("--baseline", type=_file, metavar="SCRIPT", help="run as SCRIPT CORPUS.jsonl OUT.sqlite LANGUAGE=PIPELINE...")
    add("--semhash", type=_file, metavar="PYTHON", default=Path(sys.executable), help="a Python that has SemHash")
    add("--semhash-model", metavar="MODEL", default="minishlab/potion-base-8M", help="a model2vec name or folder")
    add("--only", nargs="+", choices=ROWS, default=list(ROWS), metavar="ROW", help=", ".join(ROWS))
    add("--rounds", type=int, choices=range(1, 1001), default=10, metavar="N", help="repeats of what is quick")
    given = parser.parse_args()

    # So that the servers are stopped and the scratch folder goes.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    lines: list[Line] = []
    failures = 0
    with tempfile.TemporaryDirectory(prefix="dittograph-benchmarks-") as scratch:
        options = Options(Path(scratch), given.baseline, given.semhash, given.semhash_model, given.rounds)
        try:
            benches = [Bench(path, options) for path in given.corpora]
        except ValueError as error:
            parser.error(str(error))
        for name in given.only:
            measure, choose = ROWS[name]
            for bench in choose(benches):
                print(f"Measuring {name} on {bench}", file=sys.stderr)
                try:
                    for line in measure(bench):
                        lines.append(line)
                        print(f"  {line.markdown}", file=sys.stderr)
                except Skipped as reason:
                    lines.append(Line(f"`{name}`", str(bench), f"not measured: {reason}"))
                except Failed as error:
                    print(error, file=sys.stderr)
                    lines.append(Line(f"`{name}`", str(bench), "failed"))
                    failures += 1
    print(table(lines))
    return 1 if failures else 0


def _file(name: str) -> Path:
    if not Path(name).is_file():
        raise argparse.ArgumentTypeError(f"there is no file {name}")
    return Path(name).absolute()


if __name__ == "__main__":
    sys.exit(main())
