"""OpenDocument spreadsheets, changed in their XML."""

import re
from collections.abc import Collection, Iterable, Mapping
from copy import deepcopy

from lxml import etree

from corpus.formats.markup import xml_safe
from corpus.formats.table.grids.packages import Element, Package, remove
from corpus.formats.table.grids.rows import Numbers, Row, Rows

_TABLE, _TEXT, _OFFICE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "text", "office")
)
_REFERENCE = re.compile(r"\[(\.\$?[A-Z]+\$?)(\d+)(?:(:\.\$?[A-Z]+\$?)(\d+))?\]")


def can_rewrite(data: bytes) -> bool:
    """Not with cells that are merged down several rows."""
    return not re.search(rb'number-rows-spanned="(?!1")', Package(data).raw("content.xml"))


def rewritten(data: bytes, sheets: Mapping[str, Rows]) -> bytes:
    package = Package(data)
    for table in list(package.tree("content.xml").iter(_TABLE + "table")):
        if rows := sheets.get(table.get(_TABLE + "name")):
            _rewrite(table, rows)
    return package.saved()


def _rewrite(table: Element, rows: Rows) -> None:
    numbers = Numbers(rows)
    wanted = {*rows, *(row.number for standing in rows.values() for row in standing)}
    old = _singled_out(table.iter(_TABLE + "table-row"), "number-rows-repeated", wanted)
    standing = []
    for place, element in old.items():
        for step, row in enumerate(rows.get(place, ())):
            element.addprevious(new := _changed(deepcopy(old[row.number]), row))
            standing.append((new, row.number, numbers.start(place) + step))
        if place not in rows:
            standing.append((element, place, numbers.start(place)))
    for place in old.keys() & rows.keys():
        remove(old[place])
    for element, source, target in standing:
        for cell in element:
            if formula := cell.get(_TABLE + "formula"):
                cell.set(_TABLE + "formula", _followed(formula, numbers, source, target))


def _singled_out(elements: Iterable[Element], repeats: str, wanted: Collection[int]) -> dict[int, Element]:
    """By number from 1. Equal rows or cells are stored once with a count, which is split where one is wanted."""
    found, number = {}, 1
    for element in list(elements):
        end = number + int(element.get(_TABLE + repeats, 1))
        cuts = {number, end}
        if end - number > 1:
            cuts.update(cut for each in wanted if number <= each < end for cut in (each, each + 1))
        starts = sorted(cuts)
        for start, stop in zip(starts, starts[1:], strict=False):
            if start > number:
                element.addnext(element := deepcopy(element))
            element.attrib.pop(_TABLE + repeats, None)
            if stop - start > 1:
                element.set(_TABLE + repeats, str(stop - start))
            found[start] = element
        number = end
    return found


def _changed(element: Element, row: Row) -> Element:
    cells = _singled_out(element, "number-columns-repeated", [column + 1 for column in row.cells])
    for column, text in sorted(row.cells.items()):
        while column + 1 not in cells:
            cells[max(cells, default=0) + 1] = etree.SubElement(element, _TABLE + "table-cell")
        cell = cells[column + 1]
        for name in [name for name in cell.attrib if name.endswith(("value", "value-type", "formula"))]:
            del cell.attrib[name]
        for child in [child for child in cell if row.is_new or child.tag == _TEXT + "p"]:
            remove(child)
        for line in text.split("\n") if text else ():
            cell.set(_OFFICE + "value-type", "string")
            etree.SubElement(cell, _TEXT + "p").text = xml_safe(line)
    return element


def _followed(formula: str, numbers: Numbers, source: int, target: int) -> str:
    def moved(found: re.Match[str]) -> str:
        near = 0 if found[1].endswith("$") else source
        first, last = numbers.referred(int(found[2]), int(found[4] or found[2]), near, target)
        return f"[{found[1]}{first}{found[3]}{last}]" if found[3] else f"[{found[1]}{first}]"

    return _REFERENCE.sub(moved, formula)
