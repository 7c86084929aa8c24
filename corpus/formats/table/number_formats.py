"""Numbers as an Excel sheet shows them: `50%` and `2.50`, which are stored as 0.5 and 2.5."""

import io
import re
import warnings
from decimal import ROUND_HALF_UP, Decimal

from corpus.formats.archives import Archive

_CELL_STYLES = re.compile(rb"<(?:\w+:)?cellXfs.*?cellXfs>", re.DOTALL)
# Any format but General and Text.
_FORMATTED = re.compile(rb'numFmtId="(?!0"|49")')
_NUMBER = re.compile(r"([^0#?]*)(#,##)?#*(0+)(?:\.(0+))?([^0#?]*)")
_LAYOUT = re.compile(r'\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|["\\]')


def shown_numbers(data: bytes, archive: Archive) -> dict[tuple[str, int, int], str]:
    """By sheet, row and column, counted from 0. The library that tells formats is slow, so it runs only if needed."""
    styles = _CELL_STYLES.search(archive.read("xl/styles.xml")) if "xl/styles.xml" in archive.names else None
    if not (styles and _FORMATTED.search(styles[0])):
        return {}
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # About parts of the workbook that it does not read.
        workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        shown = {}
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()
            for cell in (cell for row in sheet.iter_rows() for cell in row if type(cell.value) in (int, float)):
                if text := _formatted(cell.value, cell.number_format):
                    shown[sheet.title, cell.row - 1, cell.column - 1] = text
    return shown


def _formatted(value: float, number_format: str) -> str:
    """Empty for the rarer formats, such as fractions."""
    found = _NUMBER.fullmatch(_LAYOUT.sub(lambda part: part[1] or "", number_format.partition(";")[0]))
    if not found or abs(value) > 1e15 or len(found[4] or "") > 10:
        return ""
    before, grouped, digits, decimals, after = found.groups("")
    number = abs(Decimal(repr(value))) * (100 if "%" in before + after else 1)
    rounded = number.quantize(Decimal(1).scaleb(-len(decimals)), ROUND_HALF_UP)
    width = len(digits) + len(decimals) + bool(decimals)
    return f"{'-' * (value < 0)}{before}{rounded:0{width}{grouped and ','}f}{after}".strip()
