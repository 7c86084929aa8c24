"""Excel and OpenDocument workbooks."""

import datetime
import io
import re
from typing import Any

from corpus.formats import limits
from corpus.formats.archives import Archive
from corpus.formats.decoding import unix_lines
from corpus.formats.errors import FormatError
from corpus.formats.table.number_formats import shown_numbers
from corpus.formats.table.sheets import Sheet

_COLUMN = re.compile(rb""" r=["']([A-Za-z]+)\d""")
_ROW = re.compile(rb""" r=["'][A-Za-z]*(\d{5,})""")
_STRING_COUNT = re.compile(rb"""uniqueCount=["'](\d+)""")


def read_workbook(data: bytes) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    archive = Archive(data)
    _check_extent(archive)
    is_excel = "content.xml" not in archive.names
    sheets = []
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = shown_numbers(data, archive)
        for about in workbook.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                sheets.append(Sheet(about.name, notes=[f"The hidden sheet “{about.name}” was not read."]))
            elif about.typ == SheetTypeEnum.WorkSheet:
                found = workbook.get_sheet_by_name(about.name, load_merged_cells=is_excel)
                rows = found.to_python(skip_empty_area=False)
                for (name, row, column), text in shown.items():
                    if name == about.name:
                        rows[row][column] = text
                _fill_merged(rows, found.merged_cell_ranges if is_excel else [])
                sheets.append(_sheet(about.name, rows))
    except (FormatError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in the library's Rust code is no Exception.
        raise FormatError(f"The workbook is damaged ({error}).") from error
    return sheets


def _fill_merged(rows: list[list[Any]], ranges: list[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A cell merged down several rows, as a section's title often is, holds for each of them that has anything else."""
    limits.within(sum(abs(end[0] - start[0]) for start, end in ranges), limits.MAX_CELLS, "merged cells")
    for (top, column), (bottom, _) in ranges:
        for row in rows[top + 1 : bottom + 1]:
            if column < len(row) and any(row):
                row[column] = rows[top][column]


def _sheet(name: str, rows: list[list[Any]]) -> Sheet:
    sheet = Sheet(name)
    for number, cells in enumerate(rows, 1):
        sheet.append(number, [unix_lines(cell).strip() if type(cell) is str else _shown(cell) for cell in cells])
        if not sheet.notes and (dates := [cell for cell in cells if isinstance(cell, datetime.date)]):
            sheet.notes.append(
                f"The cell with {dates[0]} in {sheet.place(number)} is a date. "
                "If it was typed as something else, such as 1/2, format its column as text and type it again."
            )
    return sheet


def _shown(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.time) and not cell.second:
        return f"{cell.hour}:{cell.minute:02}"
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _check_extent(archive: Archive) -> None:
    """The library lays each sheet out as a full rectangle, so one far-off cell could take all the memory."""
    cells = 0
    for name in archive.names:
        if not name.lower().endswith((".xml", ".rels", ".bin")):
            continue
        xml = archive.read(name)
        if name == "content.xml":
            cells += _open_document_cells(xml)
        elif b"sheetData" in xml:
            letters = max(set(_COLUMN.findall(xml)), key=lambda found: (len(found), found.upper()), default=b"A")
            width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters[:5].upper())))
            height = max((int(row[:12]) for row in _ROW.findall(xml)), default=xml.count(b"<row"))
            cells += width * height
        elif declared := _STRING_COUNT.search(xml, 0, 2_000):
            limits.within(int(declared[1][:12]), limits.MAX_CELLS, "different texts in the workbook")
        limits.within(cells, limits.MAX_CELLS, "cells in the used area of the workbook")


def _open_document_cells(xml: bytes) -> int:
    """Rows and cells carry a repeat count here. Empty ones at the end pad the sheet and cost nothing."""
    cells = 0
    for table in re.split(rb"<table:table[ >]", xml)[1:]:
        row_number = height = width = 0
        for row in table.split(b"<table:table-row")[1:]:
            opening, *parts = re.split(rb"<table:(?:covered-)?table-cell", row)
            row_number += _repeats(opening)
            column = 0
            for part in parts:
                column += _repeats(part)
                if b"value" in part or b"formula" in part:
                    height, width = row_number, max(width, column)
        cells += height * width
    return cells


def _repeats(element: bytes) -> int:
    found = re.search(rb"""-repeated\s*=\s*["'](\d+)""", element)
    return int(found[1][:12]) if found else 1
