"""What `import dittograph` offers."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from corpus.content import Content
from corpus.formats.languages import UNDETERMINED
from corpus.formats.reading import EXTENSIONS
from dittograph.scanner.checker import Checker
from dittograph.scanner.errors import BadInput
from dittograph.scanner.settings import Settings
from dittograph.scanner.sources import PathName, Source, read_records
from review.reports.results import Exercise, Finding, Result
from similarity.engine import findings
from similarity.engine.findings import FindingKind

__all__ = ["BadInput", "Bank", "Exercise", "Finding", "FindingKind", "Match", "Result", "scan"]

Draft = str | Mapping[str, Any]


def scan(
    records: Source,
    *,
    against: Source | None = None,
    language: str = "",
    columns: Mapping[str, str] | None = None,
    protect: Sequence[str] = (),
    baseline: PathName | None = None,
    fail_on: Sequence[str] = (),
    skip_bad_rows: bool = False,
) -> Result:
    """The findings among exercises or, with `against`, only what they share with that bank.

    Both take the path of a file or folder, or a list of paths, of lines such as `Wir fahren mit [dem] Zug.` and of
    records such as `{"text": "Wir fahren mit ___ Zug.", "answers": ["dem"]}`. What cannot be read raises BadInput.
    """
    settings = Settings(
        language=language,
        columns=columns or {},
        protect=[protect] if isinstance(protect, str) else protect,
        baseline=baseline,
        fail_on=[fail_on] if isinstance(fail_on, str) else fail_on,
        skip_bad_rows=skip_bad_rows,
    )
    checker = Checker.read(_with_lines(records), None if against is None else _with_lines(against), settings)
    checker.check_rows()
    return checker.result()


@dataclass(frozen=True, slots=True)
class Match:
    """An exercise of the bank, and how a draft is related to it."""

    kind: FindingKind
    exercise: Exercise
    reason: str


class Bank:
    """Exercises that are read once, to check one draft after another. It takes what `scan` takes."""

    def __init__(
        self,
        records: Source = (),
        *,
        language: str = "",
        columns: Mapping[str, str] | None = None,
        skip_bad_rows: bool = False,
    ) -> None:
        self._settings = Settings(language=language, columns=columns or {}, skip_bad_rows=skip_bad_rows)
        checker = Checker.read(_with_lines(records), None, self._settings)
        checker.check_rows()
        self._exercises = checker.exercises()
        self._languages = Counter(each.content.language for each in self._exercises)
        self._engine = findings.Bank(
            [each.content for each in self._exercises], [each.section for each in self._exercises]
        )

    def __len__(self) -> int:
        return len(self._exercises)

    def check(self, draft: Draft) -> list[Match]:
        """What a record, or a line such as `Wir fahren mit [dem] Zug.`, repeats. The most pressing comes first."""
        exercise = self._read(draft)
        links = [
            link
            for each in self._readings(exercise.content)
            for link in self._engine.matches(each, exercise.section or None)
        ]
        links.sort(key=lambda link: (link.kind.rank, -link.likelihood))
        return [Match(link.kind, self._exercises[link.a], link.reason) for link in links]

    def add(self, draft: Draft) -> Exercise:
        """Later drafts are checked against this one too. No file is changed."""
        exercise = self._read(draft)
        exercise = replace(exercise, content=self._readings(exercise.content)[0])
        self._engine.add(exercise.content, exercise.section)
        self._exercises.append(exercise)
        self._languages[exercise.content.language] += 1
        return exercise

    def _read(self, draft: Draft) -> Exercise:
        if isinstance(draft, str) and not _is_line(draft):
            raise BadInput("A draft needs its answer in square brackets, as in “Wir fahren mit [dem] Zug.”")
        reading = read_records([draft], self._settings.read_options)
        if len(reading.records) != 1:
            raise BadInput(reading.problems[0].cause if reading.problems else "A draft has to be one exercise.")
        (record,) = reading.records
        return Exercise(record.id or f"record {len(self) + 1}", record.section, record.content)

    def _readings(self, content: Content) -> list[Content]:
        """One sentence is too short to tell its language by, so a draft that names none is tried in each."""
        if content.language == UNDETERMINED:
            return [replace(content, language=language) for language, _ in self._languages.most_common()] or [content]
        return [content, replace(content, language=UNDETERMINED)] if UNDETERMINED in self._languages else [content]


def _with_lines(source: Source) -> Source:
    """In a list, a text with an answer in brackets is an exercise, and any other is a path."""
    if isinstance(source, str | os.PathLike | Mapping):
        return source
    return [{"text": each} if isinstance(each, str) and _is_line(each) else each for each in source]


def _is_line(text: str) -> bool:
    return "[" in text and not text.lower().endswith(EXTENSIONS)
