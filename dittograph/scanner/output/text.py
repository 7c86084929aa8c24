"""Findings for a terminal: the reason, each place with its text, the advice, and at the end a summary."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from corpus.terminal import printable
from corpus.wording import counted, excerpt, listed
from review.reports.results import Exercise, Finding, Result, counted_findings, tallies

_MANY = 30
_MEMBERS_SHOWN = 6
_LONGEST_TEXT = 240
_LINE = re.compile(r"line (\d+)")
_CODES = {"failure": "1;31", "remark": "1;33", "good": "1;32", "frame": "34", "strong": "1", "faint": "2"}


@dataclass(frozen=True)
class Printer:
    coloured: bool = False
    # An exercise can be in many findings.
    _drawn: dict[Exercise, tuple[str, str]] = field(default_factory=dict)

    def text(self, result: Result, only_failures: bool = False) -> str:
        shown = result.failures if only_failures else result.findings
        lines = [line for finding in shown for line in self._finding(finding, finding.kind in result.failing)]
        lines.append(self.summary(result))
        if len(shown) > _MANY and len(shown) > len(result.failures):
            lines.append("Too many to read? --quiet prints only those that fail, and --html report.html sums them up.")
        return "\n".join([*lines, ""])

    def summary(self, result: Result) -> str:
        amounts = [counted_findings(kind, count) for kind, count in result.counts.items() if count]
        found = listed(amounts) or ("nothing new" if result.known else "no repeats")
        headline = f"Found {found} in {counted(len(result.exercises), 'exercise')}."
        sentences = [self._paint("good" if result.passed else "failure", headline)]
        sentences += [each.caveat for each in tallies(result.findings) if each.caveat]
        if going := len(result.retire):
            sentences.append(f"{counted(going, 'exercise')} can go without loss.")
        if result.known:
            sentences.append(f"The baseline lists {len(result.known):,}{' more' * bool(amounts)}.")
        return " ".join(sentences)

    def _finding(self, finding: Finding, fails: bool) -> Iterator[str]:
        kind = self._paint("failure" if fails else "remark", finding.kind)
        yield f"{kind}: {self._paint('strong', printable(finding.reason))}"
        going = set(finding.retire)
        for exercise in finding.exercises[:_MEMBERS_SHOWN]:
            place, text = self._drawn[exercise] = self._drawn.get(exercise) or self._exercise(exercise)
            yield f"{place} {self._paint('failure', '[remove]')}" if exercise in going else place
            yield text
        if more := len(finding.exercises[_MEMBERS_SHOWN:]):
            yield f"  {self._paint('frame', '...')} and {more:,} more"
        yield f"   {self._paint('frame', '=')} {finding.advice}"
        yield ""

    def _exercise(self, exercise: Exercise) -> tuple[str, str]:
        line = _LINE.fullmatch(exercise.place)
        # Editors and terminals open `file:12` on a click.
        place = f"{exercise.file}:{line[1]}" if line else exercise.where
        names = [f"id {exercise.own_id}"] if exercise.own_id else []
        names += [exercise.section] if exercise.section not in exercise.file else []
        about = self._paint("faint", printable(f" ({', '.join(names)})")) if names else ""
        text = printable(excerpt(exercise.content, _LONGEST_TEXT))
        return f"  {self._paint('frame', '-->')} {printable(place)}{about}", f"   {self._paint('frame', '|')}  {text}"

    def _paint(self, style: str, text: str) -> str:
        return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if self.coloured else text
