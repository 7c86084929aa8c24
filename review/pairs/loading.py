"""Fetching pairs together with their exercises' words."""

from collections.abc import Iterable

from django.db.models import Prefetch, prefetch_related_objects
from django.http import Http404

from corpus.models import Corpus, Exercise
from similarity.models import Pair


def pair_or_404(corpus: Corpus, a_id: int, b_id: int) -> tuple[Exercise, Exercise]:
    found = corpus.exercises.select_related("revision", "section").in_bulk([a_id, b_id])
    if len(found) != 2:
        raise Http404("This corpus has no such pair.")
    return found[a_id], found[b_id]


def with_texts(pairs: Iterable[Pair]) -> list[Pair]:
    """One page of pairs, ready for parts/pair_rows.html. A join would fetch the texts of every row that was sorted."""
    listed = list(pairs)
    exercises = Exercise.everything.select_related("revision", "section")
    prefetch_related_objects(listed, Prefetch("a", exercises), Prefetch("b", exercises))
    return listed
