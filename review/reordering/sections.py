"""The sections of a corpus, listed by what reordering could gain."""

from typing import Any

from django.db.models import F, FilteredRelation, Q, QuerySet
from django.db.models.functions import Coalesce

from corpus.bulk import among
from corpus.models import Corpus
from review import section_search


def most_to_gain_first(corpus: Corpus, search: str) -> QuerySet[Any, dict[str, Any]]:
    """A shuffle gives the mean of all pairs, so what lies above that is the surest gain.

    The figures are None until the section has a result.
    """
    sections = corpus.sections.alias(result=FilteredRelation("results", condition=Q(results__current=True)))
    if search:
        matches, rows = section_search.matcher(search), corpus.sections.values_list("pk", "title", "level")
        sections = sections.filter(pk__in=among(pk for pk, title, level in rows if matches(title, level)))
    figures = {name: F(f"result__{name}") for name in ("size", "mean", "closeness")}
    ordered = sections.order_by(Coalesce(figures["mean"] - figures["closeness"], 0.0), "position", "pk")
    return ordered.values("id", "title", "level", "keep_order", **figures)
