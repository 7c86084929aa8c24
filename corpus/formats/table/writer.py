"""Records laid out as the rows of a table."""

from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

import orjson

from corpus.formats.fields.cells import packed
from corpus.formats.json.writer import record_to_dict
from corpus.formats.records import Record
from corpus.formats.spool import spooled
from corpus.formats.table.plain_writer import write_delimited, write_workbook

NOTES: dict[str, tuple[str, ...]] = {}

_ALWAYS_WRITTEN = ("id", "section", "language", "text", "answers", "distractors")
_LISTS = frozenset({"answers", "distractors", "alternatives", "options", "media", "tokens"})
_REMARKS = frozenset({"explanations", "gap_hints"})


def write_csv(records: Iterable[Record], out: BinaryIO) -> None:
    write_delimited(table_of(records), out)


def write_xlsx(records: Iterable[Record], out: BinaryIO) -> None:
    write_workbook(table_of(records), out)


def losses(record: Record) -> Iterator[str]:
    typed = (name for name, value in record.content.extra.items() if not isinstance(value, str))
    return (f"A table holds only text, so the field “{name}” is written as JSON text." for name in typed)


def table_of(records: Iterable[Record]) -> Iterator[list[str]]:
    """The header, and then the rows."""
    header = dict.fromkeys(_ALWAYS_WRITTEN, "")

    def cells(record: Record) -> dict[str, str]:
        fields = record_to_dict(record)
        row = {name: cell_of(name, value) for name, value in fields.items()}
        if len(fields["answers"]) > len(record.content.gaps):
            row["answers"] = orjson.dumps(fields["answers"]).decode()  # Bars would mean that either is right.
        header.update(dict.fromkeys(row, ""))
        return row

    with spooled(map(cells, records)) as rows:
        yield list(header)
        yield from (list((header | row).values()) for row in rows)


def cell_of(name: str, value: Any) -> str:
    if name == "answers" and len(value) == 1 and value[0][:1] not in "[" and "|" not in value[0]:
        return value[0]
    if name in _LISTS and isinstance(value, list):
        return packed(value)
    if name in _REMARKS and not any(value[1:]) and not value[0].startswith("["):
        return value[0]
    return value if isinstance(value, str) else orjson.dumps(value).decode()
