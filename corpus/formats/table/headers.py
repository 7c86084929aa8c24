"""Which row of a sheet is its header."""

import re
from statistics import median_high

from corpus.formats.errors import FormatError
from corpus.formats.gaps import has_gap, is_question
from corpus.formats.records import ReadOptions
from corpus.formats.table.sheets import HEADER_SEARCH_ROWS, Sheet, named_columns

Rows = list[tuple[int, list[str]]]

_NUMBER_OR_SENTENCE = re.compile(r"[\d.,]+|.* .* .* .*[.!:]|.{6,}[。！]")


def split_header(sheet: Sheet, options: ReadOptions) -> tuple[int, list[str], Rows]:
    """The header's row number and cells, and the rows under it. A table without a header has 0 and no cells."""
    usual = median_high(sum(map(bool, cells)) for _, cells in sheet.rows[:200])
    if options.header_row:
        position = next((n for n, (number, _) in enumerate(sheet.rows) if number == options.header_row), None)
        if position is None:
            raise FormatError(f"The header cannot be in {sheet.place(options.header_row)}: that row is empty.")
    else:
        position = None if options.header_row == 0 else _find(sheet.rows[:HEADER_SEARCH_ROWS], usual, options)
    if position is None:
        titles = (
            n for n, (_, cells) in enumerate(sheet.rows) if not _is_title(cells, usual) or any(map(has_gap, cells))
        )
        return 0, [], sheet.rows[next(titles, 0) :]
    number, header = sheet.rows[position]
    return number, header, [row for row in sheet.rows[position + 1 :] if row[1] != header and not _is_rule(row[1])]


def _find(rows: Rows, usual: int, options: ReadOptions) -> int | None:
    """Above the first exercise: the row with the most known names, else the first that is as wide as the rest."""
    scores = []
    for _, cells in rows:
        named = named_columns(cells) + 2 * sum(cell in options.columns for cell in cells)
        if _is_title(cells, usual) and named < 2:
            scores.append(0)
        elif _is_exercise(cells) and (named < 2 or any("___" in cell for cell in cells)):
            break
        else:
            scores.append(1 + named * (named > 1 or not any(scores)))
    return scores.index(max(scores)) if any(scores) else None


def _is_title(cells: list[str], usual: int) -> bool:
    return sum(map(bool, cells)) * 2 <= usual


def _is_exercise(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    is_counting = sum(cell.isdecimal() for cell in filled) > 1 and named_columns(cells) > 0
    has_wording = any(is_question(cell) and " " in cell or _NUMBER_OR_SENTENCE.fullmatch(cell[:300]) for cell in filled)
    return any(map(has_gap, filled)) or (has_wording and not is_counting)


def _is_rule(cells: list[str]) -> bool:
    """The line under the header of a Markdown table."""
    return "--" in cells[-1] and not "".join(cells).strip("-: ")
