"""Carried columns: the source's own fields, such as stage, author or tags. They are shown, and filter lists."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from threading import Lock
from typing import Any

import orjson
from cachetools import LRUCache
from django.db.models import QuerySet

from corpus.bulk import among
from corpus.content import Content
from corpus.models import Corpus, Exercise

# A column with more values than this, or a longer value, describes one exercise rather than a kind of them.
MAX_VALUES = 100
_MAX_LENGTH = 60

_Columns = dict[str, set[str]]
# For each corpus, each section's version and columns, so that an edit has one section read again.
_known: LRUCache[object, dict[int, tuple[int, _Columns]]] = LRUCache(maxsize=16)
_lock = Lock()


def values_of(content: Content, column: str) -> list[str]:
    """As text. A list, such as tags, gives each of its items."""
    return _texts(content.extra.get(column))


def columns(corpus: Corpus) -> list[str]:
    """The names of all that some exercise fills."""
    return sorted({name for own in _by_section(corpus).values() for name in own}, key=str.casefold)


def choices(corpus: Corpus) -> dict[str, list[str]]:
    """The columns that are worth filtering by, each with its values."""
    found: _Columns = defaultdict(set)
    for own in _by_section(corpus).values():
        for name, values in own.items():
            found[name] |= values
    usable = (name for name in sorted(found, key=str.casefold) if 0 < len(found[name]) <= MAX_VALUES)
    return {name: sorted(found[name], key=str.casefold) for name in usable}


def having(exercises: QuerySet[Exercise], choice: str) -> QuerySet[Exercise]:
    """Those with `column=value`. An empty choice leaves them all."""
    if not choice:
        return exercises
    # The column's name may hold the sign too.
    readings = [(choice[:at], choice[at + 1 :]) for at, sign in enumerate(choice) if sign == "="]
    rows = _carried(exercises, "pk")
    ids = [pk for pk, extra in rows if any(value in _texts(extra.get(name)) for name, value in readings)]
    return exercises.filter(pk__in=among(ids))


def _by_section(corpus: Corpus) -> dict[int, _Columns]:
    key, versions = (corpus.pk, corpus.created), dict(corpus.sections.values_list("pk", "version"))
    with _lock:
        before = _known.get(key, {})
    now = {pk: before[pk] for pk, version in versions.items() if pk in before and before[pk][0] == version}
    if changed := versions.keys() - now.keys():
        now |= {pk: (versions[pk], {}) for pk in changed}
        for section_id, extra in _carried(Exercise.objects.filter(section__in=among(changed)), "section_id"):
            _add(now[section_id][1], extra)
    with _lock:
        _known[key] = now
    return {pk: own for pk, (_, own) in now.items()}


def _add(found: _Columns, extra: Mapping[str, Any]) -> None:
    for name, value in extra.items():
        if texts := _texts(value):
            values = found.setdefault(name, set())
            if len(values) <= MAX_VALUES:
                values.update(text for text in texts if len(text) <= _MAX_LENGTH)


def _carried(exercises: QuerySet[Exercise], field: str) -> Iterator[tuple[int, dict[str, Any]]]:
    rows = exercises.order_by().filter(revision__details__has_key="extra")
    return rows.values_list(field, "revision__details__extra").iterator(5000)


def _texts(value: Any) -> list[str]:
    items = (item for item in (value if isinstance(value, list) else [value]) if item is not None)
    return [text for item in items if (text := item.strip() if isinstance(item, str) else orjson.dumps(item).decode())]
