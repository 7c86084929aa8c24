"""Excel workbooks, changed in their XML so that styles, charts, macros and other sheets stay exactly as they were."""

import html
import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from functools import cached_property
from itertools import groupby

from lxml import etree

from corpus.formats.edits.splices import Syntax, spliced
from corpus.formats.markup import xml_safe
from corpus.formats.table.grids import excel_references as references
from corpus.formats.table.grids.excel_references import cell_name, position_of
from corpus.formats.table.grids.packages import Element, Package, remove
from corpus.formats.table.grids.rows import Numbers, Row, Rows

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d*[1-9])?")
_RUNS = Syntax(r"<rPh\b.*?</rPh>|<[^<>]*>", r"&#?\w+;", html.unescape, lambda text: html.escape(_storable(text)))


def rewritten(data: bytes, sheets: Mapping[str, Rows]) -> bytes:
    workbook = _Workbook(Package(data))
    for name, rows in sheets.items():
        _Sheet(workbook, name, rows).rewrite()
    references.recalculate(workbook.package)
    return workbook.package.saved()


class _Workbook:
    def __init__(self, package: Package) -> None:
        self.package, self.related = package, package.related(references.WORKBOOK)
        self.parts = {
            sheet.get("name"): self.related[id][1]
            for sheet in package.tree(references.WORKBOOK).iter("{*}sheet")
            for name, id in sheet.items()
            if name.endswith("}id") and id in self.related
        }

    @cached_property
    def strings(self) -> list[Element]:
        parts = [part for kind, part in self.related.values() if kind == "sharedStrings"]
        return list(self.package.tree(parts[0]).iter("{*}si")) if parts else []


class _Sheet:
    def __init__(self, workbook: _Workbook, name: str, rows: Rows) -> None:
        self.workbook, self.name, self.rows, self.numbers = workbook, name, rows, Numbers(rows)
        self.root = workbook.package.tree(workbook.parts[name])
        self.data = self.root.find("{*}sheetData")
        self.prefix = self.data.tag.removesuffix("sheetData")
        self.old = dict(_numbered(self.data))

    def rewrite(self) -> None:
        references.unshare_formulas(self.data)
        merged = self._unmerge()
        del self.data[:]
        placed = {}
        for place in sorted(self.old.keys() | self.rows.keys()):
            for step, row in enumerate(self.rows.get(place, [Row(place)])):
                number = self.numbers.start(place) + step
                placed[number] = self._row(row, number, is_shared=place in self.rows)
        self.data.extend(placed.values())
        self._merge(merged, placed)
        references.follow(self.workbook.package, self.workbook.parts, self.name, self.numbers)

    def _row(self, row: Row, number: int, is_shared: bool) -> Element:
        element = self.old.get(row.number)
        element = etree.Element(self.prefix + "row") if element is None else deepcopy(element) if is_shared else element
        for column, text in row.cells.items():
            cell = self._cell(element, column)
            if not (row.is_new and not text and cell.find("{*}f") is not None):
                self._set(cell, text, keeps_runs=not row.is_new)
        element.set("r", str(number))
        element.attrib.pop("spans", None)
        for cell in element.iterchildren("{*}c"):
            cell.set("r", cell_name(position_of(cell.get("r"))[0], number))
            if (formula := cell.find("{*}f")) is not None:
                references.move_formula(formula, self.name, self.numbers, row.number, number)
        return element

    def _cell(self, row: Element, column: int) -> Element:
        cells = {position_of(cell.get("r"))[0]: cell for cell in row.iterchildren("{*}c")}
        if column not in cells:
            cells[column] = etree.Element(self.prefix + "c", r=cell_name(column, 1))
            row.insert(sum(other < column for other in cells), cells[column])
        return cells[column]

    def _set(self, cell: Element, text: str, keeps_runs: bool) -> None:
        kind, value = cell.attrib.pop("t", "n"), cell.findtext("{*}v")
        before = self.workbook.strings[int(value)] if kind == "s" and value else cell.find("{*}is")
        del cell[:]
        if kind == "n" and value and _NUMBER.fullmatch(text):
            etree.SubElement(cell, self.prefix + "v").text = text
        elif text:
            cell.set("t", "inlineStr")
            if keeps_runs and before is not None and before.find("{*}r") is not None:
                shown = "".join(run.findtext("{*}t") or "" for run in before.iterchildren("{*}r"))
                string = etree.fromstring(spliced(etree.tostring(before, encoding="unicode"), shown, text, _RUNS))
            else:
                string = etree.Element("is")
                etree.SubElement(string, self.prefix + "t").text = _storable(text)
            string.tag = self.prefix + "is"
            for part in string.iter("{*}t"):
                part.set(_SPACE, "preserve")
            cell.append(string)

    def _unmerge(self) -> list[tuple[int, int, range]]:
        """Each row of a merged cell gets its value, since any of them may become the first."""
        merged = []
        for element in self.root.findall("{*}mergeCells/{*}mergeCell"):
            first, _, last = element.get("ref").partition(":")
            (left, top), (right, bottom) = position_of(first), position_of(last or first)
            merged.append((left, right, range(top, bottom + 1)))
            for number in self.old.keys() & range(top + 1, bottom + 1) if top in self.old else ():
                copy = deepcopy(self._cell(self.old[top], left))
                self.old[number].replace(self._cell(self.old[number], left), copy)
        return merged

    def _merge(self, merged: list[tuple[int, int, range]], placed: Mapping[int, Element]) -> None:
        if (listing := self.root.find("{*}mergeCells")) is None:
            return
        del listing[:]
        edited = {
            (row.number, column)
            for rows in self.rows.values()
            for row in rows
            if not row.is_new
            for column in row.cells
        }
        for left, right, old in merged:
            kept = (number for number in old if len(old) == 1 or (number, left) not in edited)
            numbers = sorted(filter(None, map(self.numbers.of, kept)))
            for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
                top, *below = (number for _, number in run)
                for number in placed.keys() & below:
                    self._set(self._cell(placed[number], left), "", keeps_runs=False)
                if below or left < right:
                    area = f"{cell_name(left, top)}:{cell_name(right, max(below, default=top))}"
                    etree.SubElement(listing, self.prefix + "mergeCell", ref=area)
        listing.set("count", str(len(listing)))
        if not len(listing):
            remove(listing)


def _numbered(data: Element) -> Iterator[tuple[int, Element]]:
    """Rows and cells may leave their numbers out. Here every cell gets one."""
    number = 0
    for row in data.iterchildren("{*}row"):
        number, column = int(row.get("r") or number + 1), -1
        for cell in row.iterchildren("{*}c"):
            column = position_of(cell.get("r"))[0] if cell.get("r") else column + 1
            cell.set("r", cell_name(column, number))
        yield number, row


def _storable(text: str) -> str:
    """Excel reads `_x0041_` as the letter A."""
    return re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", xml_safe(text))
