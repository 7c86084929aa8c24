import sys
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from corpus.bulk import batches
from corpus.errors import Refused
from corpus.models import Corpus, Exercise
from corpus.models.exercises import public_id
from dittograph import commands


class Command(commands.Command):
    help = 'Score pairs of exercises. Each line of the file is {"a": id, "b": id}, and gets one line in reply.'

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("pairs", metavar="PAIRS.jsonl", help="- for standard input")
        parser.add_argument("--corpus", required=True, metavar="NAME")

    def handle(self, *args: Any, **options: Any) -> None:
        from similarity.live import compare_exercises

        corpus = commands.corpus_named(options["corpus"])
        name = options["pairs"]
        data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
        known = _by_public_id(corpus)
        # Every line is checked before any is answered.
        asked = [(ids, [_resolved(known, one, place) for one in ids]) for place, ids in _lines(name, data)]
        for some in batches(asked, 10_000):
            exercises = Exercise.objects.select_related("revision").in_bulk({pk for _, pks in some for pk in pks})
            comparisons = compare_exercises(corpus, [(exercises[a], exercises[b]) for _, (a, b) in some])
            for ((a, b), _), found in zip(some, comparisons, strict=True):
                line = {"score": found.score, "blocks": found.blocks, "kind": found.kind, "priority": found.priority}
                self.stdout.write(orjson.dumps({"a": a, "b": b} | line).decode())


def _lines(name: str, data: bytes) -> Iterator[tuple[str, list[str | int]]]:
    for number, line in enumerate(data.decode("utf-8-sig", "surrogateescape").split("\n"), 1):
        if not line.strip():
            continue
        place = f"{name}, line {number}"
        try:
            pair = orjson.loads(line)
        except orjson.JSONDecodeError as error:
            raise Refused(f"{place}: this is not JSON in UTF-8 ({error.msg}).") from error
        if not isinstance(pair, dict) or any(type(pair.get(side)) not in (str, int) for side in "ab"):
            raise Refused(f'{place}: a pair is written {{"a": id, "b": id}}.')
        yield place, [pair["a"], pair["b"]]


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
