"""Going from entry to entry. The address carries the filters, and the place in the queue to go on from.

That place moves only when an entry is skipped, so none is missed when decisions put the variants in a new order.
"""

from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.urls import reverse

from corpus.models import Corpus
from review.models import Entry

_DEFAULTS = {"scope": "all", "state": "waiting"}


class Place(NamedTuple):
    rank: float
    entry_id: int

    def __str__(self) -> str:
        return f"{self.rank!r}_{self.entry_id}"


def place_of(entry: Entry) -> Place:
    return Place(entry.rank, entry.pk)


def place_after(entry: Entry) -> Place:
    return Place(entry.rank, entry.pk + 1)


def starting_at(rows: QuerySet[Entry], place: Place | None) -> QuerySet[Entry]:
    return rows.filter(Q(rank__gt=place.rank) | Q(pk__gte=place.entry_id), rank__gte=place.rank) if place else rows


def address(corpus: Corpus, name: str, *arguments: int, **query: Any) -> str:
    asked = {key: str(value) for key, value in query.items() if value and value != _DEFAULTS.get(key)}
    return reverse(name, args=[corpus.pk, *arguments], query=asked)
