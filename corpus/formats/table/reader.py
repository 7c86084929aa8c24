"""Exercises in a table."""

import re
from itertools import groupby
from typing import Any

from corpus.formats.errors import FormatError
from corpus.formats.fields.guesses import Guess, guess_roles
from corpus.formats.fields.items import are_running_numbers, cannot_read
from corpus.formats.fields.names import GAP_NUMBERS
from corpus.formats.fields.roles import simplified, usual_role
from corpus.formats.fields.rows import Layout, learn_keys
from corpus.formats.files import File
from corpus.formats.gaps import has_gap, is_question
from corpus.formats.records import Reading, ReadOptions, Record
from corpus.formats.spool import used_up
from corpus.formats.table.headers import split_header
from corpus.formats.table.sheets import Sheet, find_delimiter, named_columns, read_delimited, unique_headers
from corpus.formats.table.workbooks import read_workbook

# A row's first and last number, its cells by header, and how many cells it had.
Numbered = tuple[int, int, dict[str, Any], int]

_OF_A_GAP = frozenset({"answers", "alternatives", "distractors", "options", "explanations"})
_UNNAMED_SHEET = re.compile(r"(sheet|tabelle|feuille?|hoja|foglio|blad|planilha|arkusz|лист) ?\d*", re.IGNORECASE)
_ONE_OPTION = ("option", "optiontext", "choice", "answer", "answertext")
_FLAGS = ("iscorrect", "correct")
_FLAG_VALUES = ("0", "1", "true", "false", "yes", "no")
_QUOTED = re.compile(r'"[^"]*"')


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    if file.is_zipped:
        reading.format = "OpenDocument spreadsheet" if "content.xml" in file.members else "Excel workbook"
        sheets = read_workbook(file.data)
    else:
        reading.delimiter = find_delimiter(file.text, is_table=file.extension == ".csv")
        reading.format = "Tab-separated table" if reading.delimiter == "\t" else "CSV"
        sheets = [read_delimited(file.take_text(), reading.delimiter)]
    filled = [sheet for sheet in sheets if sheet.rows]
    # A sheet of remarks is passed over, but only where another sheet is clearly the bank.
    banks = [sheet.name for sheet in filled if has_exercises(sheet, options)] or [sheet.name for sheet in filled]
    for sheet in sheets:
        reading.notes += sheet.notes
        if sheet.rows and sheet.name not in banks:
            reading.note(f"The sheet “{sheet.name}” was not read: it has no gaps and no known headers.")
            continue
        first = len(reading.problems)
        reading.problems += sheet.problems
        section = "" if _UNNAMED_SHEET.fullmatch(sheet.name) and len(banks) == 1 else sheet.name
        if sheet.rows:
            read_sheet(sheet, section, options, reading)
        if sheet.problems and not reading.refusals:
            reading.problems[first:] = sorted(reading.problems[first:], key=lambda found: int(found.place.split()[-1]))


def has_exercises(sheet: Sheet, options: ReadOptions) -> bool:
    return any(
        named_columns(cells) > 1
        or any(cell in options.columns or has_gap(cell) for cell in cells)
        or (len(cells) > 1 and any(map(is_question, cells)))
        for _, cells in sheet.rows[:200]
    )


def read_sheet(sheet: Sheet, section: str, options: ReadOptions, reading: Reading) -> None:
    """The sheet's rows are used up."""
    header_row, header_cells, body = split_header(sheet, options)
    width = max(len(cells) for _, cells in sheet.rows)
    # Cells beyond the header are notes in a workbook. In a text file they betray an unquoted separator.
    headers = unique_headers(header_cells, width if sheet.name or not header_cells else 0)
    # A template's rows may be numbered in advance.
    body = [row for row in body if len(row[1]) > 1 or not row[1][0].rstrip(".").isdecimal()]
    sheet.rows.clear()
    numbered = [
        (number, number, {header: cell for header, cell in zip(headers, cells, strict=False) if cell}, len(cells))
        for number, cells in used_up(body)
    ]
    numbered = _one_row_a_question(numbered, headers)
    rows = [row for _, _, row, _ in numbered]
    guess = guess_roles(headers, rows, options.columns, has_names=bool(header_cells))
    if not guess.is_native:
        _tidy(guess, rows, options)
    reading.columns |= guess.roles
    reading.variants |= guess.variants
    reading.examples = guess.examples | reading.examples
    reading.headers[sheet.name] = headers
    reading.header_row = header_row if reading.header_row is None else reading.header_row
    if guess.lacks and rows:
        return reading.refuse(f"sheet “{sheet.name}”" if sheet.name else "header", cannot_read(guess, "column"))
    for header in headers:
        if guess.roles[header] == "gaps" and simplified(header) in GAP_NUMBERS:
            numbered = _one_row_an_exercise(numbered, guess.roles, header)
    layout = Layout(guess)
    for note in [*guess.notes, *learn_keys([(layout, list(rows))])]:
        reading.note(note)
    given = {"section": section, "source_sheet": sheet.name}

    def build(place: str, row: dict[str, Any], cell_count: int) -> Record:
        if cell_count > len(headers):
            raise FormatError(
                f"The row has {cell_count} cells, but the header has {len(headers)}. "
                "Put a cell that holds the separator in quotation marks."
            )
        return layout.record(place, row, given)

    del rows
    for first, last, row, cell_count in used_up(numbered):
        reading.add(sheet.place(first), build, row, cell_count, address=(sheet.name, first, last))
    return None


def _tidy(guess: Guess, rows: list[dict[str, str]], options: ReadOptions) -> None:
    """Undoes the shorthand of a sheet that is kept by hand, or that a program dumped."""
    section = next((header for header, role in guess.roles.items() if role == "section"), "")
    titles = [row[section] for row in rows if section in row]
    if rows and section in rows[0] and len(set(titles)) == len(titles):
        for above, row in zip(rows, rows[1:], strict=False):
            row.setdefault(section, above[section])  # Each title stands once, on the first row of its section.
    has_gap_rows = any(simplified(header) in GAP_NUMBERS for header in guess.roles)
    for header, role in guess.roles.items():
        if role == "id" and header not in options.columns and not has_gap_rows:
            numbered = ((row.get(section), row[header]) for row in rows if header in row)
            guess.roles[header] = "extra" if are_running_numbers(header, numbered) else "id"
        elif role == "answers" and all(
            _QUOTED.fullmatch(str(row.get(header, '""'))) for row in rows if str(row.get(header))[0] != "["
        ):
            for row in (row for row in rows if isinstance(row.get(header), str)):
                row[header] = row[header].strip('"')  # A column of JSON values.


def _one_row_a_question(rows: list[Numbered], headers: list[str]) -> list[Numbered]:
    """In a table with a row for each option and a column that flags the right one, a question's rows become one."""
    text = next((header for header in headers if usual_role(header) == "text"), None)
    option = next((header for header in headers if simplified(header) in _ONE_OPTION), None)
    flag = next((header for header in headers if simplified(header) in _FLAGS), None)
    if not (text and option and flag) or not all(row.get(flag, "0").lower() in _FLAG_VALUES for _, _, row, _ in rows):
        return rows
    merged = []
    for _, group in groupby(rows, lambda numbered: numbered[2].get(text)):
        (first, _, row, width), *_ = own = list(group)
        options = [{"text": cells.get(option, ""), "correct": cells.get(flag, "0")} for _, _, cells, _ in own]
        merged.append((first, own[-1][1], {name: row[name] for name in row if name != flag} | {option: options}, width))
    return merged if len(merged) * 2 <= len(rows) else rows


def _one_row_an_exercise(rows: list[Numbered], roles: dict[str, str], gap_number: str) -> list[Numbered]:
    """In a table with a row for each gap, the rows of one exercise become a list of gaps under `gap_number`."""
    of_gap = {header for header, role in roles.items() if role in _OF_A_GAP} | {gap_number}
    naming = [header for header, role in roles.items() if role in ("id", "text")]
    merged: list[Numbered] = []
    for number, _, row, width in rows:
        previous = merged[-1][2] if merged else {}
        entry = {header: cell for header, cell in row.items() if header in of_gap}
        is_same = all(row.get(header) in (None, previous.get(header)) for header in naming)
        if previous and is_same and width <= len(roles) and entry.get(gap_number) not in ("1", None):
            previous[gap_number].append(entry)
            merged[-1] = (merged[-1][0], number, *merged[-1][2:])
        else:
            rest = {header: cell for header, cell in row.items() if header not in of_gap}
            merged.append((number, number, rest | {gap_number: [entry]}, width))
    return merged
