"""Records out, in each format that an editor can take back. Also the safe way to write any plain table."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from itertools import chain
from typing import Any, NamedTuple

from corpus.content import Content, Gap
from corpus.formats import sheets, workbooks
from corpus.formats.errors import FormatError
from corpus.formats.records import Record, Written
from corpus.formats.table_writing import as_table


class Writer(NamedTuple):
    label: str
    extension: str
    content_type: str


WRITERS = {
    "jsonl": Writer("JSON Lines", "jsonl", "application/x-ndjson"),
    "csv": Writer("CSV", "csv", "text/csv; charset=utf-8"),
    "xlsx": Writer("Excel workbook", "xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "moodle": Writer("Moodle XML", "xml", "application/xml"),
    "anki": Writer("Anki text", "txt", "text/plain; charset=utf-8"),
}
_MODULES = {"jsonl": "json_files", "moodle": "moodle_writing", "anki": "anki_writing"}

_EXAMPLES = (
    ("dat-1", "Dativ", "de", "Wir fahren mit ___ Zug.", (Gap("dem", distractors=("den", "der")),)),
    ("dat-2", "Dativ", "de", "Sie hilft ___ Nachbarin mit ___ Koffer.", (Gap("der"), Gap("dem"))),
    ("past-1", "Past simple", "en", "Last week we ___ a new song.", (Gap("learned", ("learnt",)),)),
)


def write(format: str, records: Iterable[Record], retired: Iterable[Record] = ()) -> Written:
    """Only Anki text holds `retired`, under a tag. The other formats leave them out."""
    if format not in WRITERS:
        raise FormatError(f"“{format}” is not an export format. The formats are: {', '.join(WRITERS)}.")
    if format in _MODULES:
        return import_module(f"corpus.formats.{_MODULES[format]}").write(list(records), list(retired))
    header, rows, losses = as_table(list(records))
    return Written(write_table(format, header, rows), losses)


def template(format: str) -> bytes:
    """A small example file to fill in."""
    records = [Record(Content(text, gaps, language), id, section) for id, section, language, text, gaps in _EXAMPLES]
    return write(format, records).data


def write_table(format: str, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> bytes:
    """Numbers stay numbers, None is an empty cell, and text never runs as a formula."""
    if format == "csv":
        return sheets.write_delimited(chain([header], rows))
    if format == "xlsx":
        return workbooks.write_workbook(header, rows)
    raise FormatError(f"“{format}” is not a table format. The formats are: csv, xlsx.")
