"""Plain tables, whose cells stay the text that was typed."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from corpus.formats import limits
from corpus.formats.errors import FormatError
from corpus.formats.fields.roles import usual_role
from corpus.formats.gaps import count_inline, has_blank
from corpus.formats.records import Problem

HEADER_SEARCH_ROWS = 30

_DELIMITERS = "\t;,|"
_DECLARED_DELIMITER = re.compile(r'"?sep=([^\n"])"?[^\n]*\n', re.IGNORECASE)
# A spreadsheet shows a cell as text if an apostrophe leads it. One is added on the way out and taken off on the way in.
FORMULA = re.compile(r"'*[\s]*[=+\-@]|'*[\t\r]")


@dataclass(slots=True)
class Sheet:
    """`rows` are those that are not empty, each with its number in the file."""

    name: str = ""
    rows: list[tuple[int, list[str]]] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def place(self, number: int) -> str:
        return f"sheet “{self.name}”, row {number}" if self.name else f"row {number}"

    def append(self, number: int, cells: list[str]) -> None:
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            self.rows.append((number, cells))
            limits.within(len(cells), limits.MAX_COLUMNS, "columns")
        limits.within(len(self.rows) + len(self.problems), limits.MAX_ROWS + HEADER_SEARCH_ROWS, "rows")


def read_delimited(text: str, delimiter: str = "", first_row: int = 1) -> Sheet:
    if declared := _DECLARED_DELIMITER.match(text):
        delimiter, text, first_row = declared[1], text[declared.end() :], first_row + 1
    # Most cells repeat one above them, such as a section's title, and are then held once.
    sheet, shared = Sheet(), lru_cache(maxsize=10_000)(unguarded)
    for number, cells in enumerate(split_rows(text, delimiter or find_delimiter(text) or "\t"), first_row):
        if isinstance(cells, FormatError):
            sheet.problems.append(Problem(sheet.place(number), str(cells)))
        else:
            sheet.append(number, [shared(cell) for cell in cells])
    return sheet


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell


def find_delimiter(text: str, is_table: bool = False) -> str:
    """The one that reveals a header, else one that gives rows of equal width. Sentences mislead `csv.Sniffer`."""
    best, best_score = "", (0, 0.0)
    is_inline = count_inline(text[:1_000]) > 0 and not has_blank(text[:1_000])
    for delimiter in _DELIMITERS:
        rows = [row for row in islice(split_rows(text[:100_000], delimiter), 200) if isinstance(row, list) and any(row)]
        widths = [len(row) for row in rows if len(row) > 1]
        if not widths:
            continue
        named = max(named_columns(row) * (len(row) > 1) for row in rows[:HEADER_SEARCH_ROWS])
        evenness = widths.count(max(set(widths), key=widths.count)) / len(rows)
        # In prose a space follows a comma or a semicolon, and a bar stands inside a gap.
        is_prose = delimiter == "|" or (delimiter != "\t" and text.count(delimiter + " ") * 2 > text.count(delimiter))
        # Prose seldom has the same number of them in every line.
        is_prose = is_prose and not (
            evenness > 0.9 and len(rows) > 2 and (is_table or min(widths) > 2 or delimiter == "|") and not is_inline
        )
        score = (named if named > 1 or not is_prose else 0, 1.0 if delimiter == "\t" and evenness > 0.5 else evenness)
        if (score[0] or (evenness > 0.5 and not is_prose)) and score > best_score:
            best, best_score = delimiter, score
    return best


def has_header(text: str) -> bool:
    """A single column has its name in the first line."""
    delimiter = find_delimiter(text)
    lines = text.split("\n", 10)[: 10 if delimiter else 1]
    return any(named_columns(line.split(delimiter or "\t")) > bool(delimiter) for line in lines)


def named_columns(cells: Sequence[str]) -> int:
    """How many different roles these cells would name as headers."""
    return len({usual_role(cell) for cell in cells if len(cell) > 1} - {"extra"})


def unique_headers(cells: Sequence[str], width: int) -> list[str]:
    headers: list[str] = []
    for number, cell in enumerate([*cells, *[""] * (width - len(cells))], 1):
        header = base = cell.replace("\0", "") or f"Column {number}"
        copies = 1
        while header in headers:
            copies += 1
            header = f"{base} {copies}"
        headers.append(header)
    return headers


def split_rows(text: str, delimiter: str, comment: str = "") -> Iterator[list[str] | FormatError]:
    """A row with a stray quotation mark comes as an error, and does not swallow the rows after it."""
    position = 0

    def next_line() -> str:
        """io.StringIO would copy the text, at four bytes a character."""
        nonlocal position
        start, position = position, text.find("\n", position) + 1 or len(text)
        return text[start:position]

    def rows_from_here() -> Iterator[list[str]]:
        return csv.reader(iter(next_line, ""), delimiter=delimiter, strict=True, skipinitialspace=delimiter != " ")

    reader = rows_from_here()
    while (start := position) < len(text):
        if text[start] == comment:
            next_line()
            yield []
            continue
        try:
            cells = next(reader)
        except csv.Error as error:
            position, reader = start, rows_from_here()
            line = next_line()
            if "limit" in str(error) and len(line) > csv.field_size_limit():
                yield FormatError(f"A cell has more than {csv.field_size_limit():,} characters, which is the limit.")
            elif delimiter == "\t":
                # Tab-separated text is mostly written without quoting, so there the mark is the author's.
                yield [cell.strip() for cell in line.split("\t")]
            else:
                yield FormatError("A quotation mark opens a cell and does not end it. Inside a cell, write it twice.")
        else:
            yield [cell.strip() for cell in cells]
