"""The report of a scan."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from corpus.wording import counted, listed
from dittograph.scanner.checker import Checker
from review.reports import document
from review.reports.report import Report
from review.reports.results import Result

_NAMES_SHOWN = 3


def write(result: Result, checker: Checker) -> bytes:
    settings, files = checker.settings, checker.checked.files
    about = (
        f"Held against {_named(settings.against)}"
        if settings.against
        else counted(len(files), "file") * (len(files) > 1)
    )
    caveats = [
        checker.unread and f"{counted(checker.unread, 'row')} could not be read or checked.",
        result.known and f"This leaves out {counted(len(result.known), 'finding')} that the baseline lists.",
    ]
    shown = _without_folders(result, checker)
    report = Report.of(
        _named(settings.files),
        shown.exercises,
        shown.findings,
        about=about,
        caveats=[each for each in caveats if isinstance(each, str)],
        leaves_some_out=bool(result.known),
    )
    return document.write(report)


def _named(paths: Sequence[str]) -> str:
    names = [Path(path).resolve().name if path != "-" else "Standard input" for path in paths]
    return listed(names, most=_NAMES_SHOWN)


def _without_folders(result: Result, checker: Checker) -> Result:
    """A report is mailed, so it names a file by no more of its path than tells it from the others."""
    paths = {file.name: Path(file.name).absolute().parts for file in checker.files}
    shared = len(os.path.commonprefix([parts[:-1] for parts in paths.values()]))
    same_name = len({parts[-1] for parts in paths.values()}) < len(paths)
    names = {
        name: "/".join(parts[shared if same_name else -1 :]) if len(paths) > 1 else "" for name, parts in paths.items()
    }
    members = {*result.exercises, *(each for finding in result.findings for each in finding.exercises)}
    renamed = {each: replace(each, file=names[each.file]) for each in members}
    findings = [
        replace(
            each,
            exercises=tuple(renamed[one] for one in each.exercises),
            retire=tuple(renamed[one] for one in each.retire),
        )
        for each in result.findings
    ]
    return replace(result, exercises=[renamed[each] for each in result.exercises], findings=findings)
