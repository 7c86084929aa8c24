"""Giving a table back, with its own headers, other columns, titles and sheets.

An address is the sheet's name, and the numbers of the exercise's first and last row.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter

from corpus.formats.decoding import unix_lines
from corpus.formats.edits.layout import Entry, Layout
from corpus.formats.edits.splices import Unfit
from corpus.formats.edits.texts import Original, SavedText
from corpus.formats.fields.updater import updated_gap, updated_row
from corpus.formats.records import Address, Record
from corpus.formats.table.grids import delimited, excel, open_document
from corpus.formats.table.grids.packages import Package
from corpus.formats.table.grids.rows import Row, Rows
from corpus.formats.table.sheets import split_rows, unguarded
from corpus.formats.table.workbooks import read_workbook

# A sheet may name these once, for the rows below as well.
_HANDED_DOWN: dict[str, Callable[[Record], str]] = {
    "section": attrgetter("section"),
    "level": attrgetter("level"),
    "instruction": attrgetter("content.instruction"),
    "context": attrgetter("content.context"),
}


def worth_keeping(original: Original) -> bytes:
    is_safe = not _is_open_document(original) or open_document.can_rewrite(original.data)
    return original.data if is_safe else b""


def part_of(address: Address) -> Hashable:
    return address[0]


def update(original: Original, layout: Layout) -> bytes:
    if not original.is_zipped:
        saved, delimiter = SavedText(original), original.reading.delimiter or "\t"
        written = list(delimited.raw_rows(list(saved.lines()), delimiter))
        table = _Table(original, lambda _, number: _cells_in(written[number - 1], delimiter))
        return saved.encoded(delimited.rewritten(written, table.rows(layout)[""], delimiter))
    sheets = {sheet.name: dict(sheet.rows) for sheet in read_workbook(original.data)}
    table = _Table(original, lambda sheet, number: sheets[sheet].get(number, []))
    return (open_document if _is_open_document(original) else excel).rewritten(original.data, table.rows(layout))


def _cells_in(raw: str, delimiter: str) -> list[str]:
    cells = next(split_rows(unix_lines(raw), delimiter))
    return list(map(unguarded, cells)) if isinstance(cells, list) else []


def _is_open_document(original: Original) -> bool:
    return original.is_zipped and "content.xml" in Package(original.data).names


class _Table:
    def __init__(self, original: Original, cells: Callable[[str, int], list[str]]) -> None:
        """`cells` gives those of a row, by its sheet and its number."""
        self.reading, self.cells = original.reading, cells
        self._handed_down: dict[str, dict[int, Callable[[Record], str]]] = {}

    def rows(self, layout: Layout) -> dict[str, Rows]:
        places, last = dict(layout.places), self.reading.records[-1]
        if layout.tail:
            places[last.address] = [*places.get(last.address, [Entry(last, last)]), *layout.tail]
        sheets: dict[str, Rows] = {str(address[0]): {} for address in places}
        self._handed_down = {sheet: self._find_handed_down(sheet) for sheet in sheets}
        above: dict[str, dict[int, str]] = defaultdict(dict)
        for record in self.reading.records:
            if record.address[0] not in sheets:
                continue
            sheet, numbers = _located(record.address)
            rows = []
            for entry in places.get(record.address, [Entry(record, record)]):
                rows += (own := list(self._rows_of(entry, record)))
                self._hand_down(sheet, own[0], entry, above[sheet])
            if rows != [Row(number) for number in numbers]:
                sheets[sheet] |= {number: [] for number in numbers} | {numbers[0]: rows}
        return sheets

    def _fields(self, sheet: str, number: int) -> dict[str, str]:
        cells, headers = self.cells(sheet, number), self.reading.headers[sheet]
        return dict.fromkeys(headers, "") | dict(zip(headers, cells, strict=False))

    def _rows_of(self, entry: Entry, neighbour: Record) -> Iterator[Row]:
        sheet, near = _located(neighbour.address)
        own_sheet, numbers = _located(entry.was.address) if entry.was else (sheet, near[:1])
        is_new, headers = not entry.was or own_sheet != sheet, self.reading.headers[sheet]
        for index, number in enumerate(numbers):
            if not is_new and not entry.is_changed:
                yield Row(number)
                continue
            before = self._fields(own_sheet, number)
            after = self._updated(entry, before, index, len(numbers), neighbour)
            cells = {column: str(after.get(header, "")) for column, header in enumerate(headers)}
            changed = {column: text for column, text in cells.items() if is_new or text != before[headers[column]]}
            yield Row(near[0] if is_new else number, changed, is_new)

    def _updated(self, entry: Entry, row: dict[str, str], index: int, count: int, neighbour: Record) -> dict[str, str]:
        roles = self.reading.columns
        if count == 1 or not entry.was:
            return updated_row(entry, row, roles, is_table=True, like=neighbour.content)
        # A passage with a row for each gap, whose other cells may be given only once.
        was, now = entry.was.content, entry.now.content
        if not count == len(was.gaps) == len(now.gaps):
            return row
        frame = Entry(entry.was, replace(entry.now, content=replace(now, gaps=was.gaps)))
        filled = {header: cell for header, cell in row.items() if cell}
        try:
            row = updated_gap(row, roles, was.gaps[index], now.gaps[index], is_table=True)
        except Unfit:
            return row
        changed = updated_row(frame, filled, roles, is_table=True)
        return row | {header: cell for header, cell in changed.items() if cell != filled[header]}

    def _hand_down(self, sheet: str, row: Row, entry: Entry, above: dict[int, str]) -> None:
        """Where a section is named only on its first row, that stays so."""
        for column, value_of in self._handed_down[sheet].items():
            value = value_of(entry.now)
            cell = "" if value == above.get(column) else value
            if cell != row.cells.get(column, self._cell(sheet, row.number, column)):
                row.cells[column] = cell
            above[column] = value

    def _find_handed_down(self, sheet: str) -> dict[int, Callable[[Record], str]]:
        """The columns in which an empty cell stands for the one above."""
        records = [each for each in self.reading.records if each.address[0] == sheet]
        found = {}
        for column, header in enumerate(self.reading.headers[sheet]):
            if value_of := _HANDED_DOWN.get(self.reading.columns.get(header, "")):
                cells = ((self._cell(sheet, int(each.address[1]), column), value_of(each)) for each in records)
                if any(value and not cell and value == above for (above, _), (cell, value) in pairwise(cells)):
                    found[column] = value_of
        return found

    def _cell(self, sheet: str, number: int, column: int) -> str:
        return "".join(self.cells(sheet, number)[column : column + 1])


def _located(address: Address) -> tuple[str, range]:
    sheet, first, last = address
    return str(sheet), range(int(first), int(last) + 1)
