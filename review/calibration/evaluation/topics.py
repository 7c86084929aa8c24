"""How well search by topic finds the exercises that labelled queries ask for."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import mean
from typing import Any

import orjson

from corpus import jobs
from corpus.errors import Refused
from corpus.importing.arguments import contents_of
from corpus.models import Corpus
from corpus.models.exercises import public_id
from similarity.embeddings import topic_index
from similarity.embeddings.topic_search import LONGEST_QUERY, search

_FIGURES = ("precision_at_5", "reciprocal_rank", "average_precision")
_SHAPE = f'each line needs {{"query": up to {LONGEST_QUERY} characters, "relevant": [the ids of exercises]}}'


def read_queries(corpus: Corpus, name: str) -> list[tuple[str, set[int]]]:
    """Each query with its relevant exercises. Retired ones cannot be found, so they do not count."""
    ((name, data),) = contents_of([name])
    known, active = defaultdict(list), set(corpus.exercises.active().values_list("pk", flat=True))
    for pk, source_id in corpus.exercises.values_list("pk", "source_id"):
        known[public_id(source_id, pk)].append(pk)
    queries = []
    for number, line in enumerate(data.splitlines(), 1):
        if line.strip():
            query, ids = _parsed(place := f"{name}, line {number}", line)
            for one in ids:
                if len(known[one]) != 1:
                    raise Refused(f"{place}: {'more than one' if known[one] else 'no'} exercise has the id “{one}”.")
            if relevant := {known[one][0] for one in ids} & active:
                queries.append((query, relevant))
    if not queries:
        raise Refused(f"{name} has no query with an active relevant exercise.")
    return queries


def measure(corpus: Corpus, queries: list[tuple[str, set[int]]], echo: jobs.Echo | None = None) -> dict[str, Any]:
    topic_index.build(corpus, echo)
    rows: list[dict[str, Any]] = [
        {"query": query} | figures([hit.exercise_id for hit in search(corpus, query)], relevant)
        for query, relevant in queries
    ]
    index = topic_index.status(corpus).index
    assert index is not None
    means = {name: mean(row[name] for row in rows) for name in _FIGURES}
    return {"model": index.model, "revision": index.revision, "queries": rows} | means


def figures(found: list[int], relevant: set[int]) -> dict[str, Any]:
    ranks = [rank for rank, pk in enumerate(found, 1) if pk in relevant]
    return {
        "relevant": len(relevant),
        "precision_at_5": sum(rank <= 5 for rank in ranks) / 5,
        "reciprocal_rank": 1 / ranks[0] if ranks else 0,
        "average_precision": sum(hits / rank for hits, rank in enumerate(ranks, 1)) / len(relevant),
    }


def lines(report: dict[str, Any]) -> Iterator[str]:
    yield f"\n{'Search by topic':<40}  precision at 5  reciprocal rank  average precision"
    for row in [*report["queries"], report | {"query": "Mean"}]:
        yield "{:<40.40}{:>16.2f}{:>17.2f}{:>19.2f}".format(row["query"], *(row[name] for name in _FIGURES))


def _parsed(place: str, line: bytes) -> tuple[str, list[str]]:
    try:
        record = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        raise Refused(f"{place}: this is not JSON ({error.msg}).") from None
    match record:
        case {"query": str(query), "relevant": [_, *_] as ids} if query.strip() and len(query) <= LONGEST_QUERY:
            return query, [str(one) for one in ids]
    raise Refused(f"{place}: {_SHAPE}.")
