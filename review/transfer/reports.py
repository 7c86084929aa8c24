"""What an export would leave out, and the change list. Both are kept until somebody changes the corpus."""

import threading
from collections.abc import Hashable
from typing import Any

from cachetools import LRUCache, cached
from django.db.models import Count, F, Q, TextField
from django.db.models.functions import Cast

from corpus import exporting
from corpus.importing.snapshot import load
from corpus.models import Corpus, Exercise, Section

CACHE_CHANGES = 200_000


def _key(corpus: Corpus, *asked: Any) -> Hashable:
    """Whatever changes an export is an action. The times are in it since a restore uses ids again."""
    return corpus.pk, corpus.created, corpus.actions.order_by("pk").values_list("pk", "created").last(), *asked


@cached(LRUCache(256), _key, threading.Lock())
def losses(corpus: Corpus, format: str, section: Section | None) -> list[str]:
    """By a trial export, which takes seconds for the whole of a large corpus."""
    is_plain = format in exporting.NAME_THE_SHEET and not _ids_may_collide(corpus)
    return exporting.losses(load(corpus, _with_extras(corpus) if is_plain else None), format, section)


@cached(LRUCache(CACHE_CHANGES, lambda found: min(len(found) + 1, CACHE_CHANGES)), _key, threading.Lock())
def changes(corpus: Corpus, section: Section | None) -> list[exporting.Change]:
    return exporting.changes(load(corpus, _touched(corpus)), section)


def _with_extras(corpus: Corpus) -> set[int]:
    """The sections with fields of the source's own. Tables and JSON Lines carry everything else."""
    rows = corpus.exercises.alias(stored=Cast("revision__details", TextField())).filter(stored__contains='"extra"')
    return set(rows.values_list("section", flat=True).distinct())


def _ids_may_collide(corpus: Corpus) -> bool:
    """Within one source. An exercise that came without an id goes out as `dg-` and a number."""
    named = corpus.exercises.exclude(source_id="").values("source", "source_id")
    return named.annotate(uses=Count("pk")).filter(Q(uses__gt=1) | Q(source_id__startswith="dg-")).exists()


def _touched(corpus: Corpus) -> set[int]:
    """The sections in which something is not as it was imported, and those that hold their keepers."""
    as_imported = Q(*(Q(**{name: F(f"imported_{name}")}) for name in ("revision", "section", "position")))
    untouched = as_imported & Q(state=Exercise.State.ACTIVE) & ~Q(source="")
    rows = corpus.exercises.exclude(untouched).values_list("section", "kept_instead__section").distinct()
    return {pk for row in rows for pk in row if pk}
