"""Records out, in each format that an editor can take back. Also the safe way to write any plain table."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from corpus.content import Content, Gap
from corpus.formats.definition import Writer
from corpus.formats.errors import FormatError
from corpus.formats.records import Record, Written
from corpus.formats.registry import FORMATS, WRITERS
from corpus.formats.table import sheets, workbooks

__all__ = ["WRITERS", "Writer", "template", "write", "write_table"]

_EXAMPLES = (
    ("dat-1", "Dativ", "de", "Wir fahren mit ___ Zug.", (Gap("dem", distractors=("den", "der")),)),
    ("dat-2", "Dativ", "de", "Sie hilft ___ Nachbarin mit ___ Koffer.", (Gap("der"), Gap("dem"))),
    ("past-1", "Past simple", "en", "Last week we ___ a new song.", (Gap("learned", ("learnt",)),)),
)


def write(format: str, records: Iterable[Record], retired: Iterable[Record] = ()) -> Written:
    """Only Anki text holds `retired`, under a tag. The other formats leave them out."""
    if format not in WRITERS:
        raise FormatError(f"“{format}” is not an export format. The formats are: {', '.join(WRITERS)}.")
    owner = next(found for found in FORMATS if format in found.writers)
    return getattr(owner.load("writer"), WRITERS[format].function)(list(records), list(retired))


def template(format: str) -> bytes:
    """A small example file to fill in."""
    records = [Record(Content(text, gaps, language), id, section) for id, section, language, text, gaps in _EXAMPLES]
    return write(format, records).data


def write_table(format: str, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> bytes:
    """Numbers stay numbers, None is an empty cell, and text never runs as a formula."""
    if format == "csv":
        return sheets.write_delimited(chain([header], rows))
    if format == "xlsx":
        return workbooks.write_workbook(header, rows)
    raise FormatError(f"“{format}” is not a table format. The formats are: csv, xlsx.")
