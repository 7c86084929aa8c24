"""Fetching pairs together with their exercises' words."""

from collections.abc import Iterable

from django.http import Http404

from corpus.bulk import among
from corpus.models import Corpus, Exercise
from review.triage.fetching import with_sections
from similarity.models import Pair


def pair_or_404(corpus: Corpus, a_id: int, b_id: int) -> tuple[Exercise, Exercise]:
    found = corpus.exercises.select_related("revision", "section").in_bulk([a_id, b_id])
    if len(found) != 2:
        raise Http404("This corpus has no such pair.")
    return found[a_id], found[b_id]


def with_texts(pairs: Iterable[Pair]) -> list[Pair]:
    """One page of pairs, ready for parts/pair_rows.html. A join would fetch the texts of every row that was sorted."""
    listed = list(pairs)
    ids = among(pk for pair in listed for pk in (pair.a_id, pair.b_id))
    found = with_sections({one.pk: one for one in Exercise.everything.filter(pk__in=ids).select_related("revision")})
    for pair in listed:
        pair.a, pair.b = found[pair.a_id], found[pair.b_id]
    return listed
