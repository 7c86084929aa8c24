"""Reading and writing rows by the hundred thousand, where building a model instance for each would be the cost."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, models

T = TypeVar("T")


def batches(items: Iterable[T], size: int = 10_000) -> Iterator[list[T]]:
    """Lists that are short enough for an `__in` filter: some builds of SQLite take only 32,766 variables."""
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def insert_rows(model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Values go to the database as they are, and defaults are not applied."""
    quote = connection.ops.quote_name
    names, slots = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({slots})", list(rows))


def update_column(model: type[models.Model], column: str, values: Mapping[int, Any]) -> None:
    """Set one column by id. `bulk_update` builds a CASE that takes far longer than the writing."""
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {quote(model._meta.db_table)} SET {quote(column)} = %s WHERE id = %s",
            [(value, pk) for pk, value in values.items()],
        )
