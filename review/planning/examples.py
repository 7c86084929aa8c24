"""A brief's examples, written so that screening reads them back as they are."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import orjson

from corpus.content import Content
from corpus.formats.errors import FormatError
from corpus.formats.json.writer import record_to_dict
from corpus.formats.notation import format_inline
from corpus.formats.reading import read
from corpus.formats.records import ReadOptions, Record
from similarity.engine.planning.batch import EXAMPLES


class Examples(NamedTuple):
    contents: list[Content]
    lines: list[str]
    how_to_write: str


def examples_of(candidates: Iterable[Content]) -> Examples:
    """The first few. They are plain lines where those hold all that they say, and otherwise JSON."""
    contents = [replace(content, extra={}) for content in islice(candidates, EXAMPLES)]
    lines = list(map(format_inline, contents))
    if _reads_back(lines, contents):
        return Examples(contents, lines, _notation(lines))
    lines = [_as_json(content) for content in contents]
    how = "Write one exercise a line, as a JSON object with the fields below."
    if any(content.definition.has_gaps for content in contents):
        how += " A batch of simple gaps may be plain sentences instead, with each answer in square brackets."
    return Examples(contents, lines, how)


def _reads_back(lines: Sequence[str], contents: Sequence[Content]) -> bool:
    try:
        options = ReadOptions(language=contents[0].language if contents else "")
        records = read("drafts.txt", "\n".join(lines).encode(), options).records
    except FormatError:
        return False
    return [(each.content.type, each.content.digest) for each in records] == [
        (one.type, one.digest) for one in contents
    ]


def _notation(lines: Sequence[str]) -> str:
    text = "".join(lines)
    signs = [
        " A question's answer follows it, after =." * ("[=" in text),
        " Each ~ adds a wrong option." * ("~" in text),
        " Each | adds another right answer." * ("|" in text),
    ]
    return "Write one exercise a line, with each answer in square brackets." + "".join(signs)


def _as_json(content: Content) -> str:
    fields = record_to_dict(Record(content))
    return orjson.dumps({name: value for name, value in fields.items() if value}).decode()
