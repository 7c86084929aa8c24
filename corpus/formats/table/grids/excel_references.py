"""Everything in an Excel workbook that names a row, and so has to follow it: formulas, ranges, notes and pictures."""

import html
import re
from collections.abc import Mapping
from functools import lru_cache

from corpus.formats.table.grids.packages import Element, Package, remove
from corpus.formats.table.grids.rows import Numbers

WORKBOOK = "xl/workbook.xml"

_LAST_ROW = 1_048_576
_CELL = re.compile(r"(\$?)([A-Z]{1,3})(\$?)(\d+)")
_REFERENCE = re.compile(
    r""""[^"]*"|(?:(?P<sheet>'(?:[^']|'')+'|[\w.]+)!)?(?<![\w.$])"""
    r"(?P<left>\$?[A-Z]{1,3}\$?)(?P<first>\d+)(?::(?P<right>\$?[A-Z]{1,3}\$?)(?P<last>\d+))?(?![\w(])"
)


@lru_cache(maxsize=1024)
def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column > 25 else "") + chr(ord("A") + column % 26)


def cell_name(column: int, row: int) -> str:
    return f"{_letters(column)}{row}"


def position_of(name: str) -> tuple[int, int]:
    """The column from 0, and the row's number."""
    letters = name.rstrip("0123456789")
    column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters.replace("$", ""))))
    return column - 1, int(name[len(letters) :])


def unshare_formulas(data: Element) -> None:
    """A formula that was filled down is stored once, in a row that may go."""
    shared = [formula for formula in data.iter("{*}f") if formula.get("t") == "shared"]
    firsts = {each.get("si"): (each.text, position_of(each.getparent().get("r"))) for each in shared if each.text}
    for formula in shared:
        text, (left, top) = firsts[formula.get("si")]
        column, row = position_of(formula.getparent().get("r"))
        formula.text = _filled(text, column - left, row - top)
        for name in ("t", "si", "ref"):
            formula.attrib.pop(name, None)


def move_formula(formula: Element, sheet: str, numbers: Numbers, source: int, target: int) -> None:
    formula.text = _followed(formula.text or "", ("", sheet), numbers, source, target)
    if formula.get("ref"):
        formula.set("ref", _followed(formula.get("ref"), ("",), numbers, source, target))


def follow(package: Package, parts: Mapping[str, str], sheet: str, numbers: Numbers) -> None:
    """All but the sheet's own cells."""
    root = package.tree(parts[sheet])
    _follow_ranges(
        [child for child in root if not str(child.tag).endswith(("sheetData", "mergeCells", "sheetViews"))], numbers
    )
    for kind, part in package.related(parts[sheet]).values():
        if kind in ("table", "comments", "threadedComment"):
            _follow_ranges([package.tree(part)], numbers)
        elif kind in ("drawing", "vmlDrawing"):
            _follow_drawings(package.tree(part), numbers)
    mention = re.compile(re.escape(html.escape(sheet.replace("'", "''"), quote=False)).encode() + b"'?!")
    others = {WORKBOOK, *parts.values(), *(name for name in package.names if re.search(r"charts/chart\d+.xml$", name))}
    for part in others - {parts[sheet]}:
        for formula in package.tree(part).iter("{*}f", "{*}definedName") if mention.search(package.raw(part)) else ():
            formula.text = _followed(formula.text or "", (sheet,), numbers)


def recalculate(package: Package) -> None:
    """Excel's list of the cells with formulas is out of date, and it makes a new one."""
    for settings in package.tree(WORKBOOK).iter("{*}calcPr"):
        settings.set("fullCalcOnLoad", "1")
    if "xl/calcChain.xml" in package.names:
        package.names.remove("xl/calcChain.xml")
        for listing in ("[Content_Types].xml", "xl/_rels/workbook.xml.rels"):
            for entry in package.tree(listing).xpath("*[contains(concat(@PartName, @Target), 'calcChain')]"):
                remove(entry)


def _follow_ranges(roots: list[Element], numbers: Numbers) -> None:
    for element in [each for root in roots for each in root.iter("{*}*")]:
        for name in {"ref", "sqref"} & set(element.keys()):
            areas = [area for area in element.get(name).split() if not _has_gone(area, numbers)]
            if areas or element.tag.endswith("dimension"):
                element.set(name, _followed(" ".join(areas or ["A1"]), ("",), numbers))
            else:
                parent = element.getparent()
                remove(element)
                if parent.tag.endswith(("hyperlinks", "dataValidations", "ignoredErrors")) and not len(parent):
                    remove(parent)


def _has_gone(area: str, numbers: Numbers) -> bool:
    return bool(_CELL.fullmatch(area)) and numbers.of(position_of(area)[1]) is None


def _follow_drawings(root: Element, numbers: Numbers) -> None:
    """They count rows from 0. A note's box goes with its row; a picture beside a dropped row stays."""
    for shape in list(root):
        rows = list(shape.iter("{*}row", "{*}Row"))
        if rows and (first := int(rows[0].text) + 1):
            if numbers.of(first) is None and rows[0].tag.endswith("Row"):
                remove(shape)
            for row in rows:
                row.text = str(int(row.text) + (numbers.of(first) or numbers.start(first)) - first)


def _followed(formula: str, sheets: tuple[str, ...], numbers: Numbers, source: int = 0, target: int = 0) -> str:
    def moved(found: re.Match[str]) -> str:
        sheet = (found["sheet"] or "").strip("'").replace("''", "'")
        if not found["first"] or sheet not in sheets:
            return found[0]
        near = 0 if found["left"].endswith("$") else source
        first, last = numbers.referred(int(found["first"]), int(found["last"] or found["first"]), near, target)
        area = f"{found['left']}{first}" + (f":{found['right']}{min(last, _LAST_ROW)}" if found["last"] else "")
        return f"{found['sheet']}!{area}" if sheet else area

    return _REFERENCE.sub(moved, formula)


def _filled(formula: str, right: int, down: int) -> str:
    def shifted(cell: re.Match[str]) -> str:
        column = cell[2] if cell[1] else _letters(position_of(cell[2] + "1")[0] + right)
        return f"{cell[1]}{column}{cell[3]}{int(cell[4]) + down * (not cell[3])}"

    def moved(found: re.Match[str]) -> str:
        if not found["first"]:
            return found[0]
        start = found.start("left") - found.start()
        return found[0][:start] + _CELL.sub(shifted, found[0][start:])

    return _REFERENCE.sub(moved, formula)
