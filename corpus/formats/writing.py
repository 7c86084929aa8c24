"""Records out, in each format that an editor can take back. Also the safe way to write any plain table."""

import io
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from types import ModuleType
from typing import Any

from corpus.content import Content, Gap
from corpus.formats.definition import Writer
from corpus.formats.errors import FormatError
from corpus.formats.records import Record
from corpus.formats.registry import FORMATS, WRITERS

__all__ = ["WRITERS", "Writer", "family_of", "template", "write", "write_table", "writer_of"]

_EXAMPLES = (
    ("dat-1", "Dativ", "de", "Wir fahren mit ___ Zug.", (Gap("dem", distractors=("den", "der")),)),
    ("dat-2", "Dativ", "de", "Sie hilft ___ Nachbarin mit ___ Koffer.", (Gap("der"), Gap("dem"))),
    ("past-1", "Past simple", "en", "Last week we ___ a new song.", (Gap("learned", ("learnt",)),)),
)


def family_of(format: str) -> str:
    if format not in WRITERS:
        raise FormatError(f"“{format}” is not an export format. The formats are: {', '.join(WRITERS)}.")
    return next(found.family for found in FORMATS if format in found.writers)


def writer_of(format: str) -> tuple[ModuleType, Callable[..., None]]:
    """The module, which has NOTES and `losses(record)`, and its function that writes records to a binary file."""
    family = family_of(format)
    module = next(found for found in FORMATS if found.family == family).load("writer")
    return module, getattr(module, WRITERS[format].function)


def write(format: str, records: Iterable[Record]) -> bytes:
    writer_of(format)[1](records, out := io.BytesIO())
    return out.getvalue()


def template(format: str) -> bytes:
    """A small example file to fill in."""
    return write(
        format, [Record(Content(text, gaps, language), id, section) for id, section, language, text, gaps in _EXAMPLES]
    )


def write_table(format: str, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> bytes:
    """Numbers stay numbers, None is an empty cell, and text never runs as a formula."""
    from corpus.formats.table.plain_writer import write_delimited, write_workbook

    if format not in ("csv", "xlsx"):
        raise FormatError(f"“{format}” is not a table format. The formats are: csv, xlsx.")
    (write_delimited if format == "csv" else write_workbook)(chain([header], rows), out := io.BytesIO())
    return out.getvalue()
