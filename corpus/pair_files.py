"""Files of JSON lines that name exercises by their ids, such as a pair on each line."""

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


class PublicIds:
    """A corpus's exercises by the ids that exports and commands give them."""

    def __init__(self, corpus: Corpus) -> None:
        self._known: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for pk, source_id, source in Exercise.objects.filter(corpus=corpus).values_list("pk", "source_id", "source"):
            for name in {public_id(source_id, pk), public_id("", pk)}:
                self._known[name].append((pk, source))

    def find(self, given: object, place: str) -> int:
        found = self._known.get(str(given))
        if not found:
            raise Refused(f"{place}: no exercise has the id “{given}”.")
        if len(found) > 1:
            choices = "; ".join(f"{public_id('', pk)} from {source}" for pk, source in found[:5])
            raise Refused(
                f"{place}: {len(found)} exercises have the id “{given}”. Name one of them instead: {choices}."
            )
        return found[0][0]


def read_pairs(corpus: Corpus, name: str) -> list[Line]:
    """Every line is checked before any is returned."""
    ids, lines = PublicIds(corpus), []
    for place, pair in json_lines(name):
        if not isinstance(pair, dict) or any(type(pair.get(side)) not in (str, int) for side in "ab"):
            raise Refused(f'{place}: a pair is written {{"a": id, "b": id}}.')
        lines.append(Line(place, pair, ids.find(pair["a"], place), ids.find(pair["b"], place)))
    return lines


def json_lines(name: str) -> Iterator[tuple[str, Any]]:
    """Each line's place and value. The name - stands for standard input."""
    try:
        text = decode(sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes())
    except FormatError as error:
        raise Refused(f"{name}: {error}") from error
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            place = f"{name}, line {number}"
            try:
                yield place, orjson.loads(line)
            except orjson.JSONDecodeError as error:
                raise Refused(f"{place}: this is not JSON ({error.msg}).") from error
