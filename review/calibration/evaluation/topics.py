"""How well search by topic finds the exercises that labelled queries ask for."""

from collections.abc import Iterator
from statistics import mean
from typing import Any

from corpus import jobs
from corpus.errors import Refused
from corpus.models import Corpus
from corpus.pair_files import PublicIds, json_lines
from similarity.embeddings import topic_index
from similarity.embeddings.topic_search import LONGEST_QUERY, search

_FIGURES = ("precision_at_5", "reciprocal_rank", "average_precision")
_SHAPE = f'each line needs {{"query": up to {LONGEST_QUERY} characters, "relevant": [the ids of exercises]}}'


def read_queries(corpus: Corpus, name: str) -> list[tuple[str, set[int]]]:
    """Each query with its relevant exercises. Retired ones cannot be found, so they do not count."""
    known, active = PublicIds(corpus), set(corpus.exercises.active().values_list("pk", flat=True))
    queries = []
    for place, record in json_lines(name):
        query, ids = _parsed(place, record)
        if relevant := {known.find(one, place) for one in ids} & active:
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


def _parsed(place: str, record: object) -> tuple[str, list[Any]]:
    match record:
        case {"query": str(query), "relevant": [_, *_] as ids} if query.strip() and len(query) <= LONGEST_QUERY:
            return query, list(ids)
    raise Refused(f"{place}: {_SHAPE}.")
