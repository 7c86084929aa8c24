"""Findings as SARIF 2.1.0, which code hosts and editors show beside the lines that they concern."""

from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

import orjson

from corpus.wording import excerpt
from review.reports.results import Exercise, Finding, Result
from similarity.engine.findings import FindingKind

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

_MOST_RELATED = 20
_LONGEST_TEXT = 160
# In a message these would make a link or a placeholder.
_ESCAPES = str.maketrans({"[": "\\[", "]": "\\]", "\\": "\\\\", "{": "{{", "}": "}}"})
_MEANINGS = {
    FindingKind.CONFLICT: "The same question with answers that contradict each other.",
    FindingKind.DUPLICATE: "The same exercise again, apart from details such as punctuation.",
    FindingKind.VARIANT: "The same sentence with a word or two swapped, or the same question in other words.",
    FindingKind.REUSE: "One sentence or fact behind different tasks, so that one gives the other away.",
}


def write(result: Result, line_of: Callable[[Exercise], int]) -> bytes:
    levels = {kind: "error" if kind in result.failing else "note" for kind in FindingKind}
    rules = [
        {
            "id": kind,
            "name": kind.title(),
            "shortDescription": {"text": kind.title()},
            "fullDescription": {"text": _MEANINGS[kind]},
            "help": {"text": _MEANINGS[kind]},
            "defaultConfiguration": {"level": levels[kind]},
        }
        for kind in FindingKind
    ]
    run = {
        "tool": {"driver": {"name": "Dittograph", "version": version("dittograph"), "rules": rules}},
        "results": [_result(finding, levels[finding.kind], line_of) for finding in result.findings],
    }
    log = {"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}
    return orjson.dumps(log, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def _result(finding: Finding, level: str, line_of: Callable[[Exercise], int]) -> dict[str, Any]:
    """It stands at the exercise to act on: one that can go, or else the last of those that were checked."""
    subject = (finding.retire or [each for each in finding.exercises if not each.in_bank])[-1]
    others = [each for each in finding.exercises if each is not subject][:_MOST_RELATED]
    links = ", ".join(f"[{each.where.translate(_ESCAPES)}]({number})" for number, each in enumerate(others, 1))
    advice = "This one can go without loss." if finding.retire else finding.advice
    return {
        "ruleId": finding.kind,
        "ruleIndex": finding.kind.rank,
        "level": level,
        "message": {"text": f"{_quoted(subject)}: {finding.reason.translate(_ESCAPES)} See {links}. {advice}"},
        "locations": [_location(subject, line_of)],
        "relatedLocations": [
            {"id": number, **_location(each, line_of), "message": {"text": _quoted(each)}}
            for number, each in enumerate(others, 1)
        ],
        "partialFingerprints": {"texts/v1": finding.fingerprint},
    }


def _quoted(exercise: Exercise) -> str:
    return f"“{excerpt(exercise.content, _LONGEST_TEXT).translate(_ESCAPES)}”"


def _location(exercise: Exercise, line_of: Callable[[Exercise], int]) -> dict[str, Any]:
    path = Path(exercise.file)
    if path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix())
    return {
        "physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": line_of(exercise)}},
        "logicalLocations": [{"name": exercise.place}],
    }
