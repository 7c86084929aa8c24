"""CSV, tab-separated text and workbooks."""

from corpus.formats.definition import Format, Match, Writer
from corpus.formats.files import File
from corpus.formats.table.sheets import find_delimiter, has_header

_DELIMITED = (".csv", ".tsv")
_EXCEL = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def _match(file: File) -> Match:
    if file.is_zipped:
        return Match.SURE if "xl/workbook.xml" in file.members or "content.xml" in file.members else Match.NO
    if file.extension in _DELIMITED:
        return Match.EXTENSION
    return Match.SHAPE if find_delimiter(file.start) or has_header(file.start) else Match.NO


FORMAT = Format(
    __name__,
    (*_DELIMITED, ".xlsx", ".xlsm", ".ods"),
    _match,
    {
        "csv": Writer("CSV", "csv", "text/csv; charset=utf-8", "write_csv"),
        "xlsx": Writer("Excel workbook", "xlsx", _EXCEL, "write_xlsx"),
    },
    updates=True,
)
