"""Rows that time importing and exporting, each as a whole process."""

import csv
from collections.abc import Iterator

from benchmarks.speed.bench import Bench
from benchmarks.speed.commands import beside
from benchmarks.speed.installation import NAME, Installation
from benchmarks.speed.table import Line

FORMATS = ("own", "jsonl", "csv", "xlsx", "moodle", "anki", "apkg", "changes")


def imports(bench: Bench) -> Iterator[Line]:
    yield beside("Import from JSON Lines", bench, bench.imported[1])
    path = bench.new_folder() / "exercises.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(columns := ["id", "section", "language", "text", "answers"])
        writer.writerows(
            [*(one.get(name) for name in columns[:-1]), ";".join(one["answers"])] for one in bench.records()
        )
    yield beside("Import from CSV", bench, Installation(bench.options.scratch).load(path))


def exports(bench: Bench) -> Iterator[Line]:
    """The command also works out the loss report. An exercise is retired first, so that the own file has to change."""
    installation, out = bench.imported[0].copy(), bench.new_folder() / "export"
    installation.probe("retire")
    for format in FORMATS:
        done = installation.run("export_exercises", "--corpus", NAME, "--format", format, "--output", out)
        yield beside(f"Export as `{format}`, with its losses", bench, done)
