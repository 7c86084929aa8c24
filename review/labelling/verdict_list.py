"""The list of verdicts, as the page, the API and the exports filter it."""

import re

from django.db import models
from django.db.models import Case, Q, QuerySet, Value, When

from corpus.models.exercises import searchable
from review.decisions import opinions
from review.decisions.opinions import SHOWN
from review.models import Verdict


class Status(models.TextChoices):
    CURRENT = "current"
    STALE = "stale", "Text changed since"
    REPLACED = "replaced"


def narrowed(
    verdicts: QuerySet[Verdict],
    reviewer: str = "",
    label: str = "",
    origin: str = "",
    status: str = "",
    section: int | None = None,
    q: str = "",
) -> QuerySet[Verdict]:
    """Newest first."""
    exact = {"reviewer__username": reviewer, "label": label, "origin": origin}
    verdicts = verdicts.filter(**{name: value for name, value in exact.items() if value})
    if section:
        verdicts = verdicts.filter(Q(a__section=section) | Q(b__section=section))
    if q:
        words = searchable(q)
        in_texts = Q(revision_a__search_text__contains=words) | Q(revision_b__search_text__contains=words)
        verdicts = verdicts.filter(in_texts | Q(reason__iregex=re.escape(q)))
    if status == Status.STALE:
        verdicts = verdicts.filter(opinions.REVISED)
    if status:
        verdicts = verdicts.alias(its_status=status_of()).filter(its_status=status)
    return verdicts.order_by("-id")


def status_of() -> Case:
    return Case(
        When(opinions.replaced(), Value(Status.REPLACED.value)),
        When(opinions.CURRENT, Value(Status.CURRENT.value)),
        When(opinions.renewed(), Value(Status.REPLACED.value)),
        default=Value(Status.STALE.value),
    )


def in_full(ids: list[int]) -> list[Verdict]:
    """One page of verdicts with their texts and `status`, in the order given."""
    found = Verdict.objects.select_related(*SHOWN).annotate(status=status_of()).in_bulk(ids)
    return [found[pk] for pk in ids]
