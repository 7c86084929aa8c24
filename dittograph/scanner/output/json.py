"""Findings for scripts."""

from collections.abc import Callable
from functools import cache
from typing import Any

import orjson

from review.reports.results import Exercise, Finding, Result


def write(result: Result, unread: int) -> bytes:
    # An exercise can be in many findings.
    place_of = cache(_place)
    document = {
        "exercises": len(result.exercises),
        "passed": result.passed,
        "known": len(result.known),
        "unread": unread,
        "findings": [_finding(finding, place_of) for finding in result.findings],
    }
    return orjson.dumps(document, option=orjson.OPT_APPEND_NEWLINE)


def _finding(finding: Finding, place_of: Callable[[Exercise], dict[str, str]]) -> dict[str, Any]:
    return {
        "finding": finding.kind,
        "exercises": [each.id for each in finding.exercises],
        "retire": [each.id for each in finding.retire],
        "reason": finding.reason,
        "advice": finding.advice,
        "fingerprint": finding.fingerprint,
        "places": list(map(place_of, finding.exercises)),
    }


def _place(exercise: Exercise) -> dict[str, str]:
    return {"file": exercise.file, "place": exercise.place, "section": exercise.section, "text": exercise.text}
