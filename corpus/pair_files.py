"""Files that name a pair of exercises on each line."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from corpus.errors import Refused
from corpus.formats.decoding import decode
from corpus.formats.errors import FormatError
from corpus.models import Corpus, Exercise
from corpus.models.exercises import public_id


class Line(NamedTuple):
    place: str
    record: dict[str, Any]
    a_id: int
    b_id: int


def read_pairs(corpus: Corpus, name: str) -> list[Line]:
    """Every line is checked before any is returned. The name - stands for standard input."""
    data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    known = _by_public_id(corpus)
    return [
        Line(place, pair, _resolved(known, pair["a"], place), _resolved(known, pair["b"], place))
        for place, pair in _lines(name, data)
    ]


def _lines(name: str, data: bytes) -> Iterator[tuple[str, dict[str, Any]]]:
    try:
        text = decode(data)
    except FormatError as error:
        raise Refused(f"{name}: {error}") from error
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        place = f"{name}, line {number}"
        try:
            pair = orjson.loads(line)
        except orjson.JSONDecodeError as error:
            raise Refused(f"{place}: this is not JSON ({error.msg}).") from error
        if not isinstance(pair, dict) or any(type(pair.get(side)) not in (str, int) for side in "ab"):
            raise Refused(f'{place}: a pair is written {{"a": id, "b": id}}.')
        yield place, pair


def _by_public_id(corpus: Corpus) -> dict[str, list[tuple[int, str]]]:
    known = defaultdict(list)
    for pk, source_id, source in Exercise.objects.filter(corpus=corpus).values_list("pk", "source_id", "source"):
        known[public_id(source_id, pk)].append((pk, source))
        if source_id:
            known[public_id("", pk)].append((pk, source))
    return known


def _resolved(known: dict[str, list[tuple[int, str]]], given: str | int, place: str) -> int:
    found = dict(known.get(str(given), ()))
    if not found:
        raise Refused(f"{place}: no exercise has the id “{given}”.")
    if len(found) > 1:
        choices = "; ".join(f"{public_id('', pk)} from {source}" for pk, source in list(found.items())[:5])
        raise Refused(f"{place}: {len(found)} exercises have the id “{given}”. Name one of them instead: {choices}.")
    return next(iter(found))
