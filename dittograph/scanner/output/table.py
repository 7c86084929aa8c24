"""Findings as a spreadsheet: a row for each exercise of each finding."""

from collections.abc import Iterator

from review.reports.results import Result

HEADER = ("No.", "Finding", "Exercise", "Remove", "Reason", "Advice", "Id", "Section", "File", "Place")


def write(result: Result, format: str) -> bytes:
    from corpus.formats.writing import write_table

    return write_table(format, HEADER, _rows(result))


def _rows(result: Result) -> Iterator[list[object]]:
    for number, finding in enumerate(result.findings, 1):
        going, about = set(finding.retire), [finding.reason, finding.advice]
        for each in finding.exercises:
            where = [each.own_id, each.section, each.file, each.place]
            yield [number, finding.kind.value, each.text, "yes" if each in going else "", *about, *where]
