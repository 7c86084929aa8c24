"""Rows of cells as CSV or as a workbook. The first row is the header, and no text runs as a formula."""

import codecs
import csv
from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

from corpus.formats import limits
from corpus.formats.table.sheets import FORMULA

_LONGEST_CELL = 32_767


def guarded(text: str) -> str:
    return "'" + text if FORMULA.match(text) else text


def write_delimited(rows: Iterable[Sequence[Any]], out: BinaryIO) -> None:
    """UTF-8 with a byte-order mark, without which Excel misreads it."""
    writer = csv.writer(codecs.getwriter("utf-8-sig")(out))
    writer.writerows([guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)


def write_workbook(rows: Iterable[Sequence[Any]], out: BinaryIO) -> None:
    import xlsxwriter

    with xlsxwriter.Workbook(out, {"constant_memory": True, "nan_inf_to_errors": True}) as workbook:
        sheet = workbook.add_worksheet()
        # The text format keeps `007` and `-en` as they are when someone edits the cell.
        as_text, bold = workbook.add_format({"num_format": "@"}), workbook.add_format({"bold": True})
        widths: dict[int, int] = {}
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                if isinstance(cell, int | float) and not isinstance(cell, bool):
                    sheet.write_number(number, column, cell)
                elif cell is not None and (text := str(cell)):
                    limits.within(len(text), _LONGEST_CELL, f"characters in a cell of row {number + 1}")
                    if text.startswith("<r>") and text.endswith("</r>"):
                        text += " "  # XlsxWriter would take it for its own rich-text XML.
                    sheet.write_string(number, column, text, as_text if number else bold)
                    widths[column] = max(widths.get(column, 0), len(text))
        for column, width in widths.items():
            sheet.set_column(column, column, min(width + 2, 70))
        sheet.freeze_panes(1, 0)
