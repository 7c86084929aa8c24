"""One corpus, and the steps that several rows share. Each is done once, when a row first needs it."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import orjson

from benchmarks.speed.installation import Installation
from benchmarks.speed.processes import Timed, timed

Record = dict[str, Any]

# The baseline stores a row for every pair within a section.
BASELINE_PAIRS = 20_000_000
_WARM_UP_RECORDS = 20


@dataclass(frozen=True)
class Options:
    scratch: Path
    baseline: Path | None
    semhash: Path
    semhash_model: str
    rounds: int


class Bench:
    def __init__(self, path: Path, options: Options) -> None:
        self.path, self.options = path, options
        self.sections = Counter(record.get("section", "") for record in self.records())
        self.size = self.sections.total()
        if not self.size:
            raise ValueError(f"{path} has no exercises.")

    def __str__(self) -> str:
        return f"`{self.path.stem}` ({self.size:,})"

    def records(self) -> Iterator[Record]:
        with self.path.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    yield orjson.loads(line)
                except orjson.JSONDecodeError as error:
                    raise ValueError(f"Line {number} of {self.path} is not JSON: {error.msg}.") from None

    def part(self, records: Iterable[Record]) -> "Bench":
        path = self.new_folder() / self.path.name
        path.write_bytes(b"".join(orjson.dumps(record) + b"\n" for record in records))
        return Bench(path, self.options)

    def new_folder(self) -> Path:
        folder = Installation(self.options.scratch).folder
        folder.mkdir()
        return folder

    @cached_property
    def tenth(self) -> "Bench":
        """Every tenth section or, where there are few, every tenth exercise."""
        if len(self.sections) < 10:
            return self.part(list(self.records())[::10])
        titles = set(list(self.sections)[::10])
        return self.part(record for record in self.records() if record.get("section", "") in titles)

    @cached_property
    def imported(self) -> tuple[Installation, Timed]:
        self.warmed  # noqa: B018
        installation = Installation(self.options.scratch)
        return installation, installation.load(self.path)

    @cached_property
    def analysed(self) -> tuple[Installation, Timed]:
        installation = self.imported[0].copy()
        return installation, installation.analyse()

    @cached_property
    def served(self) -> Installation:
        """A copy for the rows that use the server, which add verdicts and edits to it."""
        return self.analysed[0].copy()

    @cached_property
    def baseline(self) -> Timed | None:
        if not self.options.baseline or sum(n * (n - 1) // 2 for n in self.sections.values()) > BASELINE_PAIRS:
            return None
        sample, installation = self.warmed
        pipelines = installation.probe("pipelines").output.splitlines()

        def run(path: Path) -> Timed:
            line = [sys.executable, self.options.baseline, path, self.new_folder() / "out.sqlite", *pipelines]
            return timed(line, installation.environment)

        run(sample)
        return run(self.path)

    @cached_property
    def warmed(self) -> tuple[Path, Installation]:
        """A few exercises in each language, analysed, so that no timed run downloads a pipeline or compiles code."""
        key = frozenset(record.get("language") for record in self.records()), self.options.scratch
        if key not in _warmed:
            seen: Counter[str] = Counter()
            some = []
            for record in self.records():
                seen.update([language := record.get("language", "")])
                some += [record] * (seen[language] <= _WARM_UP_RECORDS)
            sample, installation = _warmed[key] = self.part(some).path, Installation(self.options.scratch)
            installation.load(sample)
            installation.analyse()
        return _warmed[key]


_warmed: dict[object, tuple[Path, Installation]] = {}
