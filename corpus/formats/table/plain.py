"""Reading a plain table that holds something other than exercises, such as verdicts."""

from collections.abc import Iterable
from dataclasses import dataclass

from corpus.formats.errors import FormatError
from corpus.formats.files import opened
from corpus.formats.table import sheets, workbooks


@dataclass(frozen=True, slots=True)
class TableRow:
    """`cells` has every header, trimmed and in lower case."""

    place: str
    cells: dict[str, str]


def read_table(name: str, data: bytes) -> list[TableRow]:
    """The rows of a CSV, TSV, XLSX or ODS file, from all its sheets. Title rows above a header are passed over."""
    with opened(name, data) as file:
        found = workbooks.read_workbook(data) if file.is_zipped else [_delimited(file.text)]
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
