"""Exercises in a table: finding its header, and laying records out as rows."""

import re
from collections.abc import Sequence
from typing import Any

import orjson

from corpus.formats.cells import packed
from corpus.formats.columns import ROW_NUMBERS, assign_roles, simplified
from corpus.formats.errors import FormatError
from corpus.formats.gaps import CLOZE, count_blanks, find_inline
from corpus.formats.native import records_to_dicts
from corpus.formats.records import Problem, Reading, ReadOptions, Record
from corpus.formats.rows import Layout
from corpus.formats.sheets import HEADER_SEARCH_ROWS, Sheet, named_columns, unique_headers

_UNNAMED_SHEET = re.compile(r"(sheet|tabelle|feuille?|hoja|foglio|blad|planilha|arkusz|лист) ?\d*", re.IGNORECASE)
_ALWAYS_WRITTEN = ("id", "section", "language", "text", "answers", "distractors")
_LISTS = frozenset({"answers", "distractors", "alternatives", "media"})
_REMARKS = frozenset({"explanations", "gap_hints"})


def read(sheets: list[Sheet], options: ReadOptions, reading: Reading) -> None:
    filled = [sheet for sheet in sheets if sheet.rows]
    for sheet in sheets:
        first = len(reading.problems)
        reading.problems += sheet.problems
        reading.notes += sheet.notes
        is_section = len(filled) > 1 or not _UNNAMED_SHEET.fullmatch(sheet.name)
        if sheet.rows and (lack := _read_sheet(sheet, sheet.name if is_section else "", options, reading)):
            reading.problems.append(Problem(f"sheet “{sheet.name}”" if sheet.name else "header", lack))
        elif sheet.problems:
            reading.problems[first:] = sorted(reading.problems[first:], key=lambda found: int(found.place.split()[-1]))


def as_table(records: Sequence[Record]) -> tuple[list[str], list[list[str]], list[str]]:
    """The header, the rows, and what a table cannot carry."""
    objects = records_to_dicts(records)
    header = list(dict.fromkeys([*_ALWAYS_WRITTEN, *(name for fields in objects for name in fields)]))
    rows = [[_cell(name, fields[name]) if name in fields else "" for name in header] for fields in objects]
    typed = {name for record in records for name, value in record.content.extra.items() if not isinstance(value, str)}
    losses = [f"A table holds only text, so these fields were written as JSON text: {', '.join(sorted(typed))}."]
    return header, rows, losses if typed else []


def has_gap(cell: str) -> bool:
    return bool(CLOZE.search(cell) or "___" in cell or (" " in cell and (count_blanks(cell) or find_inline(cell))))


def _cell(name: str, value: Any) -> str:
    if name == "answers" and len(value) == 1 and value[0][:1] not in "[" and "|" not in value[0]:
        return value[0]
    if name in _LISTS:
        return packed(value)
    if name in _REMARKS and not any(value[1:]) and not value[0].startswith("["):
        return value[0]
    return value if isinstance(value, str) else orjson.dumps(value).decode()


def _read_sheet(sheet: Sheet, section: str, options: ReadOptions, reading: Reading) -> str:
    """Returns what the sheet lacks, if it cannot be read."""
    header_cells, body = _split_header(sheet, options)
    width = max(len(cells) for _, cells in sheet.rows)
    # Cells beyond the header are notes in a workbook. In a text file they betray an unquoted separator.
    headers = unique_headers(header_cells, width if sheet.name or not header_cells else 0)
    rows = [{header: cell for header, cell in zip(headers, cells, strict=False) if cell} for _, cells in body]
    roles = _roles(headers, rows, bool(header_cells), options, reading)
    reading.columns |= roles
    layout = Layout(roles)
    if "text" not in layout.headers:
        return f"No column was recognised as the text. Say which it is: {', '.join(headers[:20])}."
    texts = [row.get(layout.headers["text"][0], "") for row in rows[:200]]
    if rows and not (layout.headers.keys() & {"answers", "gaps"} or any(map(_holds_answers, texts))):
        return f"No column was recognised as the answer. Say which it is: {', '.join(headers[:20])}."
    if note := layout.learn_keys(rows).value:
        reading.note(note)

    def build(place: str, row: dict[str, str], cell_count: int) -> Record:
        if cell_count > len(headers):
            raise FormatError(
                f"The row has {cell_count} cells, but the header has {len(headers)}. "
                "Put a cell that holds the separator in quotation marks."
            )
        return layout.record(place, row, section, sheet.name)

    for (number, cells), row in zip(body, rows, strict=True):
        reading.add(sheet.place(number), build, row, len(cells))
    return ""


def _holds_answers(text: str) -> bool:
    return bool(CLOZE.search(text) or find_inline(text))


def _split_header(sheet: Sheet, options: ReadOptions) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """Title rows may stand above the header, and a table may have no header at all."""
    above = []
    for _, cells in sheet.rows[:HEADER_SEARCH_ROWS]:
        if named_columns(cells) < 2 and any(CLOZE.search(cell) or "___" in cell.strip("_ ") for cell in cells):
            break
        above.append(cells)
    scores = [named_columns(cells) + sum(cell in options.columns for cell in cells) for cells in above]
    if max(scores, default=0) < 2:
        above = above[: next((n for n, cells in enumerate(above) if any(map(has_gap, cells))), len(above))]
        widths = [len(cells) for _, cells in sheet.rows[:200]]
        usual = max(set(widths), key=widths.count)
        scores = [(len(cells) >= usual) * (1 + score) for cells, score in zip(above, scores, strict=False)]
    if not any(scores):
        titles = sum(len(cells) < 2 for cells in above) if len(sheet.rows[-1][1]) > 1 else 0
        return [], sheet.rows[titles:]
    position = scores.index(max(scores))
    header = sheet.rows[position][1]
    return header, [row for row in sheet.rows[position + 1 :] if row[1] != header]


def _roles(
    headers: list[str], rows: list[dict[str, str]], has_header: bool, options: ReadOptions, reading: Reading
) -> dict[str, str]:
    roles = assign_roles(headers, options.columns)
    free = [header for header in headers if header not in options.columns]
    for header in free:
        if roles[header] == "id" and simplified(header) in ROW_NUMBERS:
            numbers = [row[header] for row in rows if header in row]
            roles[header] = "id" if len(set(numbers)) == len(numbers) else "extra"
    gapped = {header: sum(has_gap(row.get(header, "")) for row in rows[:200]) for header in headers}
    named = next((header for header in headers if roles[header] == "text"), None)
    candidates = [header for header in free if roles[header] == "extra" and gapped[header]]
    if not candidates or (named and (gapped[named] or named not in free or "answers" in roles.values())):
        return roles
    text = max(candidates, key=gapped.__getitem__)
    roles |= {text: "text"} | ({named: "extra"} if named else {})
    reading.note(f"“{text}” was taken as the text, because it has the gaps.")
    after = [header for header in headers[headers.index(text) + 1 :][:1] if header in free]
    is_inline = any(_holds_answers(row.get(text, "")) for row in rows[:200])
    if after and not has_header and not is_inline and "answers" not in roles.values():
        roles[after[0]] = "answers"
        reading.note(f"The table has no header, so “{after[0]}” was taken as the answer.")
    return roles
