"""One scan from its sources to its result, for the command and for Python alike."""

from dataclasses import dataclass
from pathlib import Path

from corpus.errors import Refused
from corpus.importing.arguments import check_columns
from corpus.importing.sheets import File
from corpus.wording import counted
from dittograph.scanner import baseline
from dittograph.scanner.errors import BadInput
from dittograph.scanner.settings import Settings
from dittograph.scanner.sources import Input, Source, exercises_of, read_source
from review.reports.results import Exercise, Finding, Result, find

_BAD_ROWS_SHOWN = 20


@dataclass(frozen=True)
class Checker:
    settings: Settings
    checked: Input
    # What they are held against, if not each other.
    bank: Input | None

    @classmethod
    def read(cls, source: Source, against: Source | None, settings: Settings) -> "Checker":
        """A file that is on both sides, as a delivery in the bank's own folder, is no part of the bank."""
        options, exclude = settings.read_options, settings.exclude
        checked = read_source(source, options, exclude)
        return cls(
            settings, checked, None if against is None else read_source(against, options, exclude, checked.paths)
        )

    @property
    def inputs(self) -> list[Input]:
        return [self.checked, self.bank] if self.bank else [self.checked]

    @property
    def files(self) -> list[File]:
        return [file for each in self.inputs for file in each.files]

    @property
    def unread(self) -> int:
        """Bad rows, and questions of a type that cannot be read."""
        return sum(len(file.reading.problems) + sum(file.reading.skipped.values()) for file in self.files)

    def check_rows(self) -> None:
        rows = [row for each in self.inputs for row in each.bad_rows]
        if rows and not self.settings.skip_bad_rows:
            more = [f"and {len(rows) - _BAD_ROWS_SHOWN:,} more"] if len(rows) > _BAD_ROWS_SHOWN else []
            raise BadInput(
                "\n  ".join([f"{counted(len(rows), 'row')} could not be read:", *rows[:_BAD_ROWS_SHOWN], *more])
            )

    def exercises(self) -> list[Exercise]:
        return exercises_of(self.checked, self.bank)

    def result(self) -> Result:
        known = baseline.read(Path(self.settings.baseline)) if self.settings.baseline else baseline.Baseline()
        exercises = self.exercises()
        checked = [each for each in exercises if not each.in_bank]
        new: list[Finding] = []
        old: list[Finding] = []
        # With an empty bank there is nothing to share.
        if checked and (self.bank is None or len(checked) < len(exercises)):
            for finding in find(exercises, self._protected_columns()):
                (old if finding in known else new).append(finding)
        return Result(checked, new, old, self.settings.failing)

    def _protected_columns(self) -> set[str]:
        """As the files spell them. A misspelt one would protect nothing, so it is refused."""
        try:
            check_columns(self.settings.protect, (file.reading for file in self.files))
        except Refused as error:
            raise BadInput(str(error)) from error
        named = {name.casefold() for name in self.settings.protect}
        return {header for file in self.files for header in file.reading.columns if header.strip().casefold() in named}
