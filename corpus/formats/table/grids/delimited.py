"""CSV and its relatives. A row that is not edited keeps its very characters."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence

from corpus.formats.table.grids.rows import Row, Rows
from corpus.formats.table.plain_writer import guarded


def raw_rows(lines: Sequence[str], delimiter: str, comment: str = "") -> Iterator[str]:
    """Each row as it is written, counted as the reader counts: a stray quotation mark spoils one line only."""
    start = 0
    while start < len(lines):
        length = 1
        if '"' in lines[start] and not (comment and lines[start].startswith(comment)):
            rest = (lines[index] for index in range(start, len(lines)))
            reader = csv.reader(rest, delimiter=delimiter, strict=True, skipinitialspace=delimiter != " ")
            try:
                next(reader)
                length = reader.line_num
            except csv.Error:
                pass
        yield "".join(lines[start : start + length])
        start += length


def cells_of(raw: str, delimiter: str) -> list[str]:
    return [cell.strip()[1:-1].replace('""', '"') if _is_quoted(cell) else cell for cell in _raw_cells(raw, delimiter)]


def rewritten(
    written: Sequence[str], rows: Rows, delimiter: str, guard: Callable[[str], str] = guarded
) -> Iterator[str]:
    """`written` are the raw rows, the first being number 1. `guard` keeps a new text from running as a formula."""

    def changed(row: Row) -> str:
        raw = written[row.number - 1]
        cells = _raw_cells(raw, delimiter) if row.cells else []
        cells += [""] * (max(row.cells, default=-1) + 1 - len(cells))
        for column, text in row.cells.items():
            needs_quotes = _is_quoted(cells[column]) or re.search(rf'["\r\n{re.escape(delimiter)}]|^#', text)
            cells[column] = '"' + guard(text).replace('"', '""') + '"' if needs_quotes else guard(text)
        return delimiter.join(cells) + raw[len(raw.rstrip("\r\n")) :] if cells else raw

    return ("".join(map(changed, rows[n])) if n in rows else raw for n, raw in enumerate(written, 1))


def _raw_cells(raw: str, delimiter: str) -> list[str]:
    mark = re.escape(delimiter)
    return re.findall(rf'( *"(?:[^"]|"")*"|[^{mark}]*){mark}', raw.rstrip("\r\n") + delimiter)


def _is_quoted(cell: str) -> bool:
    return len(cell) > 1 and cell.lstrip().startswith('"') and cell.endswith('"')
