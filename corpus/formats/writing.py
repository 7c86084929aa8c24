"""Records out, in each format that an editor can take back. Also the safe way to write and read any plain table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import chain
from typing import Any, NamedTuple

from corpus.content import Content, Gap
from corpus.formats import sheets, workbooks
from corpus.formats.decoding import decode
from corpus.formats.errors import FormatError
from corpus.formats.reading import about_file, is_zipped
from corpus.formats.records import Record, Written
from corpus.formats.table_writing import as_table

__all__ = ["WRITERS", "TableRow", "Writer", "Written", "read_table", "template", "write", "write_table"]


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


@dataclass(frozen=True, slots=True)
class TableRow:
    """`cells` has every header, trimmed and in lower case."""

    place: str
    cells: dict[str, str]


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


def read_table(name: str, data: bytes) -> list[TableRow]:
    """The rows of a CSV, TSV, XLSX or ODS file, from all its sheets. Title rows above a header are passed over."""
    with about_file(name, data):
        found = workbooks.read_workbook(data) if is_zipped(name, data) else [_delimited(decode(data))]
        return [row for sheet in found for row in _table_rows(sheet)]


def _delimited(text: str) -> sheets.Sheet:
    """These files are tables and never prose, so a comma separates cells even where a space follows it."""
    return sheets.read_delimited(text, sheets.find_delimiter(text) or ",")


def _table_rows(sheet: sheets.Sheet) -> Iterable[TableRow]:
    if sheet.problems:
        raise FormatError(str(sheet.problems[0]))
    filled = [sum(map(bool, cells)) for _, cells in sheet.rows[: sheets.HEADER_SEARCH_ROWS]]
    start = next((position for position, count in enumerate(filled) if count * 2 > max(filled)), None)
    if start is None:
        return
    width = max(len(cells) for _, cells in sheet.rows)
    headers = sheets.unique_headers([cell.lower() for cell in sheet.rows[start][1]], width)
    for number, cells in sheet.rows[start + 1 :]:
        if any("\0" in cell for cell in cells):
            raise FormatError(f"{sheet.place(number)}: A cell holds a NUL character, which is not text.")
        yield TableRow(sheet.place(number), dict.fromkeys(headers, "") | dict(zip(headers, cells, strict=False)))
