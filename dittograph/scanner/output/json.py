"""Findings for scripts."""

from typing import Any

import orjson

from review.reports.results import Finding, Result


def write(result: Result, unread: int) -> bytes:
    document = {
        "exercises": len(result.exercises),
        "passed": result.passed,
        "known": len(result.known),
        "unread": unread,
        "findings": [_finding(finding) for finding in result.findings],
    }
    return orjson.dumps(document, option=orjson.OPT_APPEND_NEWLINE)


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "finding": finding.kind,
        "exercises": [each.id for each in finding.exercises],
        "retire": [each.id for each in finding.retire],
        "reason": finding.reason,
        "advice": finding.advice,
        "fingerprint": finding.fingerprint,
        "places": [
            {"file": each.file, "place": each.place, "section": each.section, "text": each.text}
            for each in finding.exercises
        ],
    }
