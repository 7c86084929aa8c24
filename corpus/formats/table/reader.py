"""Exercises in a table: finding its header and what its columns hold."""

import re
from typing import Any

from corpus.formats.errors import FormatError
from corpus.formats.fields.roles import GAP_NUMBERS, ROW_NUMBERS, assign_roles, simplified
from corpus.formats.fields.rows import Layout
from corpus.formats.files import File
from corpus.formats.gaps import CLOZE, count_blanks, count_inline
from corpus.formats.records import Problem, Reading, ReadOptions, Record
from corpus.formats.table.sheets import (
    HEADER_SEARCH_ROWS,
    Sheet,
    find_delimiter,
    named_columns,
    read_delimited,
    unique_headers,
)
from corpus.formats.table.workbooks import read_workbook

# A row's number, its cells by header, and how many cells it had.
Numbered = tuple[int, dict[str, Any], int]

_OF_A_GAP = frozenset({"answers", "alternatives", "distractors", "options", "explanations"})
_UNNAMED_SHEET = re.compile(r"(sheet|tabelle|feuille?|hoja|foglio|blad|planilha|arkusz|лист) ?\d*", re.IGNORECASE)


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    if file.is_zipped:
        reading.format = "OpenDocument spreadsheet" if "content.xml" in file.members else "Excel workbook"
        sheets = read_workbook(file.data)
    else:
        delimiter = find_delimiter(file.text)
        reading.format = "Tab-separated table" if delimiter == "\t" else "CSV"
        sheets = [read_delimited(file.text, delimiter)]
    filled = [sheet for sheet in sheets if sheet.rows]
    # A sheet of remarks is passed over, but only where another sheet is clearly the bank.
    banks = [sheet.name for sheet in filled if _has_exercises(sheet, options)] or [sheet.name for sheet in filled]
    for sheet in sheets:
        reading.notes += sheet.notes
        if sheet.rows and sheet.name not in banks:
            reading.note(f"The sheet “{sheet.name}” was not read: it has no gaps and no known headers.")
            continue
        first = len(reading.problems)
        reading.problems += sheet.problems
        section = "" if _UNNAMED_SHEET.fullmatch(sheet.name) and len(banks) == 1 else sheet.name
        if sheet.rows and (lack := _read_sheet(sheet, section, options, reading)):
            reading.problems.append(Problem(f"sheet “{sheet.name}”" if sheet.name else "header", lack))
        elif sheet.problems:
            reading.problems[first:] = sorted(reading.problems[first:], key=lambda found: int(found.place.split()[-1]))


def _has_gap(cell: str) -> bool:
    return bool(CLOZE.search(cell) or "___" in cell or (" " in cell and (count_blanks(cell) or count_inline(cell))))


def _has_exercises(sheet: Sheet, options: ReadOptions) -> bool:
    return any(
        named_columns(cells) > 1 or any(cell in options.columns or _has_gap(cell) for cell in cells)
        for _, cells in sheet.rows[:200]
    )


def _read_sheet(sheet: Sheet, section: str, options: ReadOptions, reading: Reading) -> str:
    """Returns what the sheet lacks, if it cannot be read."""
    header_cells, body = _split_header(sheet, options)
    width = max(len(cells) for _, cells in sheet.rows)
    # Cells beyond the header are notes in a workbook. In a text file they betray an unquoted separator.
    headers = unique_headers(header_cells, width if sheet.name or not header_cells else 0)
    rows = [{header: cell for header, cell in zip(headers, cells, strict=False) if cell} for _, cells in body]
    roles = _roles(headers, rows, bool(header_cells), options, reading)
    reading.columns |= roles
    numbered: list[Numbered] = [(number, row, len(cells)) for (number, cells), row in zip(body, rows, strict=True)]
    for header in headers:
        if roles[header] == "gaps" and simplified(header) in GAP_NUMBERS:
            numbered = _one_row_an_exercise(numbered, roles, header)
    layout = Layout(roles)
    if "text" not in layout.headers:
        return f"No column was recognised as the text. Say which it is: {', '.join(headers[:20])}."
    texts = [row.get(layout.headers["text"][0], "") for row in rows[:200]]
    if rows and not (layout.headers.keys() & {"answers", "gaps"} or any(map(count_inline, texts))):
        return f"No column was recognised as the answer. Say which it is: {', '.join(headers[:20])}."
    if note := layout.learn_keys(rows).value:
        reading.note(note)

    def build(place: str, row: dict[str, Any], cell_count: int) -> Record:
        if cell_count > len(headers):
            raise FormatError(
                f"The row has {cell_count} cells, but the header has {len(headers)}. "
                "Put a cell that holds the separator in quotation marks."
            )
        return layout.record(place, row, section, sheet.name)

    for number, row, cell_count in numbered:
        reading.add(sheet.place(number), build, row, cell_count)
    return ""


def _is_rule(cells: list[str]) -> bool:
    """The line under the header of a Markdown table."""
    return "--" in cells[-1] and not "".join(cells).strip("-:")


def _one_row_an_exercise(rows: list[Numbered], roles: dict[str, str], gap_number: str) -> list[Numbered]:
    """In a table with a row for each gap, the rows of one exercise become a list of gaps under `gap_number`."""
    of_gap = {header for header, role in roles.items() if role in _OF_A_GAP} | {gap_number}
    naming = [header for header, role in roles.items() if role in ("id", "text")]
    merged: list[Numbered] = []
    for number, row, width in rows:
        previous = merged[-1][1] if merged else {}
        entry = {header: cell for header, cell in row.items() if header in of_gap}
        is_same = all(row.get(header) in (None, previous.get(header)) for header in naming)
        if previous and is_same and width <= len(roles) and entry.get(gap_number) not in ("1", None):
            previous[gap_number].append(entry)
        else:
            rest = {header: cell for header, cell in row.items() if header not in of_gap}
            merged.append((number, rest | {gap_number: [entry]}, width))
    return merged


def _split_header(sheet: Sheet, options: ReadOptions) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """Title rows may stand above the header, and a table may have no header at all."""
    above = []
    for _, cells in sheet.rows[:HEADER_SEARCH_ROWS]:
        if named_columns(cells) < 2 and any(CLOZE.search(cell) or "___" in cell.strip("_ ") for cell in cells):
            break
        above.append(cells)
    scores = [named_columns(cells) + sum(cell in options.columns for cell in cells) for cells in above]
    if max(scores, default=0) < 2:
        above = above[: next((n for n, cells in enumerate(above) if any(map(_has_gap, cells))), len(above))]
        widths = [len(cells) for _, cells in sheet.rows[:200]]
        usual = max(set(widths), key=widths.count)
        scores = [(len(cells) >= usual) * (1 + score) for cells, score in zip(above, scores, strict=False)]
    if not any(scores):
        titles = sum(len(cells) < 2 for cells in above) if len(sheet.rows[-1][1]) > 1 else 0
        return [], sheet.rows[titles:]
    position = scores.index(max(scores))
    header = sheet.rows[position][1]
    return header, [row for row in sheet.rows[position + 1 :] if row[1] != header and not _is_rule(row[1])]


def _roles(
    headers: list[str], rows: list[dict[str, str]], has_header: bool, options: ReadOptions, reading: Reading
) -> dict[str, str]:
    roles = assign_roles(headers, options.columns)
    free = [header for header in headers if header not in options.columns]
    for header in free:
        if roles[header] == "id" and simplified(header) in ROW_NUMBERS:
            numbers = [row[header] for row in rows if header in row]
            roles[header] = "id" if len(set(numbers)) == len(numbers) else "extra"
    gapped = {header: sum(_has_gap(row.get(header, "")) for row in rows[:200]) for header in headers}
    named = next((header for header in headers if roles[header] == "text"), None)
    candidates = [header for header in free if roles[header] == "extra" and gapped[header]]
    if not candidates or (named and (gapped[named] or named not in free or "answers" in roles.values())):
        return roles
    text = max(candidates, key=gapped.__getitem__)
    roles |= {text: "text"} | ({named: "extra"} if named else {})
    reading.note(f"“{text}” was taken as the text, because it has the gaps.")
    after = [header for header in headers[headers.index(text) + 1 :][:1] if header in free]
    is_inline = any(count_inline(row.get(text, "")) for row in rows[:200])
    if after and not has_header and not is_inline and "answers" not in roles.values():
        roles[after[0]] = "answers"
        reading.note(f"The table has no header, so “{after[0]}” was taken as the answer.")
    return roles
