"""A proposal by the ids that exports use: as JSON for a script, or as a table."""

from collections.abc import Iterator
from typing import Any

import orjson
from django.db.models import QuerySet
from django.http import Http404, HttpResponse

from corpus.bulk import among
from corpus.formats.writing import write_table
from corpus.models import Exercise
from corpus.models.exercises import content_of, public_id
from review.downloads import TABLES, attachment
from review.models import Reordering, SectionOrder
from review.reordering.new_order import check_complete

FORMATS = (*TABLES, "json")
_FIGURES = ("before", "after", "close_before", "close_after", "shared_before", "shared_after", "moves")


def orders_of(job: Reordering) -> QuerySet[SectionOrder]:
    """In learner order."""
    return job.orders.select_related("section").order_by("section__position", "section_id")


def as_json(orders: list[SectionOrder]) -> dict[str, Any]:
    sources = dict(_exercises(orders).values_list("pk", "source_id"))
    return {
        "sections": [
            {"title": each.section.title, "order": [public_id(sources[pk], pk) for pk in each.order]}
            | {name: getattr(each, name) for name in _FIGURES}
            for each in orders
        ]
    }


def download(job: Reordering, format: str) -> HttpResponse:
    if format not in FORMATS:
        raise Http404
    check_complete(job)
    orders = list(orders_of(job))
    if format == "json":
        return HttpResponse(orjson.dumps(as_json(orders)), content_type="application/json")
    table = write_table(format, ["section", "position", "was", "id", "source", "exercise"], _rows(orders))
    return attachment(table, f"{job.section or job.corpus} order", format)


def _exercises(orders: list[SectionOrder]) -> QuerySet[Exercise]:
    return Exercise.everything.filter(pk__in=among([pk for each in orders for pk in each.order]))


def _rows(orders: list[SectionOrder]) -> Iterator[list[Any]]:
    columns = ("pk", "source_id", "source", "revision__text", "revision__language", "revision__details")
    cells = {
        pk: [public_id(source_id, pk), source, content_of(*said).inline]
        for pk, source_id, source, *said in _exercises(orders).values_list(*columns)
    }
    for each in orders:
        was = {pk: number for number, pk in enumerate(each.present, 1)}
        yield from ([each.section.title, number, was[pk], *cells[pk]] for number, pk in enumerate(each.order, 1))
