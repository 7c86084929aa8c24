"""The sections of a corpus, listed by what reordering could gain."""

from typing import NamedTuple

from django.db.models import FilteredRelation, Q

from corpus.models import Corpus
from corpus.models.exercises import searchable


class Row(NamedTuple):
    """The figures are None until the section has a result."""

    id: int
    title: str
    level: str
    keep_order: bool
    size: int | None
    mean: float | None
    closeness: float | None


def rows(corpus: Corpus) -> list[Row]:
    sections = corpus.sections.alias(result=FilteredRelation("results", condition=Q(results__current=True)))
    columns = ("id", "title", "level", "keep_order", "result__size", "result__mean", "result__closeness")
    return [Row(*values) for values in sections.values_list(*columns)]


def most_to_gain_first(some: list[Row], search: str) -> list[Row]:
    """A shuffle gives the mean of all pairs, so what lies above that is the surest gain."""
    wanted = searchable(search).split()
    found = [row for row in some if all(word in searchable(f"{row.title} {row.level}") for word in wanted)]
    return sorted(found, key=lambda row: (row.mean or 0) - (row.closeness or 0))
