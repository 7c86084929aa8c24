"""Records laid out as the rows of a table."""

from collections.abc import Sequence
from typing import Any

import orjson

from corpus.formats.fields.cells import packed
from corpus.formats.json.writer import records_to_dicts
from corpus.formats.records import Record, Written
from corpus.formats.table.sheets import write_delimited
from corpus.formats.table.workbooks import write_workbook

_ALWAYS_WRITTEN = ("id", "section", "language", "text", "answers", "distractors")
_LISTS = frozenset({"answers", "distractors", "alternatives", "media", "tokens"})
_REMARKS = frozenset({"explanations", "gap_hints"})


def write_csv(records: Sequence[Record], retired: Sequence[Record]) -> Written:
    header, rows, losses = as_table(records)
    return Written(write_delimited([header, *rows]), losses)


def write_xlsx(records: Sequence[Record], retired: Sequence[Record]) -> Written:
    header, rows, losses = as_table(records)
    return Written(write_workbook(header, rows), losses)


def as_table(records: Sequence[Record]) -> tuple[list[str], list[list[str]], list[str]]:
    """The header, the rows, and what a table cannot carry."""
    objects = records_to_dicts(records)
    header = list(dict.fromkeys([*_ALWAYS_WRITTEN, *(name for fields in objects for name in fields)]))
    rows = [[_cell(name, fields[name]) if name in fields else "" for name in header] for fields in objects]
    typed = {name for record in records for name, value in record.content.extra.items() if not isinstance(value, str)}
    losses = [f"A table holds only text, so these fields were written as JSON text: {', '.join(sorted(typed))}."]
    return header, rows, losses if typed else []


def _cell(name: str, value: Any) -> str:
    if name == "answers" and len(value) == 1 and value[0][:1] not in "[" and "|" not in value[0]:
        return value[0]
    if name in _LISTS and isinstance(value, list):
        return packed(value)
    if name in _REMARKS and not any(value[1:]) and not value[0].startswith("["):
        return value[0]
    return value if isinstance(value, str) else orjson.dumps(value).decode()
