"""Reading a file of labels into rows of text, and one row into what it says."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import orjson

from corpus.formats import limits
from corpus.formats.errors import FormatError
from corpus.formats.fields.cells import as_text
from corpus.formats.files import opened
from corpus.formats.table.plain import read_table
from review.decisions.verdicts import MAX_REASON
from review.labelling.verdict_list import Status
from review.models import ALLOWS_RETIRING, Label, Verdict

MAX_ROWS = 100_000
_MAX_NAME = 150
_LABELS = {name.lower(): label for label in Label for name in (label.value, label.label)}
_DIRECTIONS = {name.lower(): each for each in Verdict.Direction for name in (each.value, each.label)}
_NAMING = ("id", "digest", "text")


@dataclass(frozen=True)
class Mention:
    """How a row names an exercise. Any one of the first three will do."""

    id: str
    digest: str
    text: str
    section: str


@dataclass(frozen=True)
class Row:
    a: Mention
    b: Mention
    label: str
    direction: str
    reason: str
    author: str
    status: str
    settles: bool


def read(name: str, data: bytes) -> list[tuple[str, object]]:
    """Each row's place and its content, which `parse` has yet to check."""
    rows: list[tuple[str, object]]
    with opened(name, data) as file:
        text = "" if file.is_zipped else file.text
    if name.lower().endswith((".jsonl", ".ndjson", ".json")) or text.lstrip().startswith(("{", "[")):
        with opened(name, data):
            rows = list(_objects(text))
    else:
        rows = [(row.place, row.cells) for row in read_table(name, data)]
    with opened(name, data):
        limits.within(len(rows), MAX_ROWS, "verdicts")
        if not rows:
            raise FormatError("There are no verdicts in it.")
        if not any(isinstance(cells, dict) and "label" in map(_column, cells) for _, cells in rows):
            raise FormatError(
                "No row has a “label”. A file of verdicts is a table or one JSON object a line, "
                "with label, and id_a and id_b or text_a and text_b."
            )
    return rows


def parse(content: object) -> Row:
    if not isinstance(content, dict):
        raise FormatError("This is not a whole JSON object.")
    fields = {_column(name): value for name, value in content.items()}

    def cell(name: str, longest: int = 2 * limits.MAX_EXERCISE_BYTES) -> str:
        if isinstance(fields.get(name), dict | list) or "\0" in (text := as_text(fields.get(name))):
            raise FormatError(f"{name} must be text.")
        if len(text) > longest:
            raise FormatError(f"{name} has more than {longest:,} characters, which is the limit.")
        return text

    a, b = (Mention(*(cell(f"{name}_{side}") for name in (*_NAMING, "section"))) for side in "ab")
    for side, mention in (("a", a), ("b", b)):
        if not (mention.id or mention.digest or mention.text):
            raise FormatError(f"Exercise {side.upper()} is not named. Give id_{side} or text_{side}.")
    if (label := _LABELS.get(cell("label").lower())) is None:
        fault = f"“{cell('label')[:40]}” is not a label" if cell("label") else "The label is empty"
        raise FormatError(f"{fault}. The labels are: {', '.join(Label.values)}.")
    if (direction := _DIRECTIONS.get(cell("direction").lower())) is None:
        raise FormatError(f"“{cell('direction')[:40]}” is not a direction. Give a or b, for the one that adds nothing.")
    if direction and label not in ALLOWS_RETIRING:
        raise FormatError(f"Only duplicate and redundant have a direction, and this is {label.value}.")
    author = cell("imported_from", _MAX_NAME) or cell("reviewer", _MAX_NAME)
    status = cell("status").lower() or Status.CURRENT
    settles = cell("origin").lower() == Verdict.Origin.SETTLING and label != Label.UNSURE
    return Row(a, b, label.value, direction.value, cell("reason", MAX_REASON), author, status, settles)


def _column(name: str) -> str:
    """`Text A` is text_a, and a bare `a` is an id, as `score_pairs` writes it."""
    name = re.sub(r"[\s-]+", "_", name.strip().lower())
    return f"id_{name}" if name in ("a", "b") else name


def _objects(text: str) -> Iterator[tuple[str, object]]:
    if text.lstrip().startswith("["):
        try:
            yield from ((f"item {number}", item) for number, item in enumerate(orjson.loads(text), 1))
        except orjson.JSONDecodeError as error:
            raise FormatError(f"The JSON is damaged at line {error.lineno}, column {error.colno}.") from error
        return
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                yield f"line {number}", orjson.loads(line)
            except orjson.JSONDecodeError:
                yield f"line {number}", None
