"""Reading and writing rows by the hundred thousand, where building a model instance for each would be the cost."""

import gc
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, groupby, islice
from typing import Any, TypeVar

import orjson
from django.db import connection, models
from django.db.models.expressions import RawSQL

T = TypeVar("T")

_ROWS_TO_A_STATEMENT = 100


def batches(items: Iterable[T], size: int = 10_000) -> Iterator[list[T]]:
    """Lists that are short enough for an `__in` filter: some builds of SQLite take only 32,766 variables."""
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def among(ids: Iterable[int]) -> RawSQL:
    """For an `__in` filter of any length. The ids go as one value, where Django would prepare each by itself."""
    if connection.vendor == "postgresql":
        return RawSQL("SELECT unnest(%s::bigint[])", [list(ids)])
    return RawSQL("SELECT value FROM json_each(%s)", [orjson.dumps(list(ids)).decode()])


@contextmanager
def collector_paused() -> Iterator[None]:
    """While a million lasting objects are made, looking for cycles among them takes a fifth of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def tune_connection() -> None:
    """Every batch of rows touches most of an index, which SQLite would read and write out again each time."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA cache_size = -65536")
            cursor.execute("PRAGMA wal_autocheckpoint = 10000")
            # Some builds overwrite every freed page, and so would write all that is deleted out once more.
            cursor.execute("PRAGMA secure_delete = FAST")


@contextmanager
def unsynced() -> Iterator[None]:
    """For what can be computed again: commits do not wait for the disk. A power cut loses whole ones, the last few."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    database = connection.cursor().connection
    database.execute("PRAGMA synchronous = NORMAL")
    try:
        yield
    finally:
        if database is connection.connection:
            database.execute("PRAGMA synchronous = FULL")


def update_statistics(*tables: type[models.Model]) -> None:
    """After a large write. Until it looks by itself, PostgreSQL plans for the old sizes, which can take minutes."""
    if connection.vendor == "postgresql":
        names = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in tables)
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {names}")


def reserve_ids(model: type[models.Model], count: int) -> Sequence[int]:
    """Ids for rows that refer to each other. Insert the rows in the same transaction."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_get_serial_sequence(%s, 'id')", [table])
            cursor.execute("SELECT nextval(%s) FROM generate_series(1, %s)", [cursor.fetchone()[0], count])
            return [pk for (pk,) in cursor.fetchall()]
        cursor.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = %s", [table])
        (last,) = cursor.fetchone()
        return range(last + 1, last + 1 + count)


def insert_rows(model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """In a transaction. Values go to the database as they are, and defaults are not applied."""
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    # Made first, since no query can run while a COPY is open.
    rows = list(rows)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            # Many rows to a statement. OR FAIL spares it the journal for undoing half of one, as the transaction will.
            places = f"({', '.join(['%s'] * len(columns))})"
            for count, statements in groupby(batches(rows, _ROWS_TO_A_STATEMENT), len):
                values = [list(chain.from_iterable(some)) for some in statements]
                cursor.executemany(f"INSERT OR FAIL INTO {target} VALUES {', '.join([places] * count)}", values)


def update_column(model: type[models.Model], column: str, values: Mapping[int, Any]) -> None:
    """Set one column by id. `bulk_update` builds a CASE that takes far longer than the writing."""
    if not values:
        return
    table, name = map(connection.ops.quote_name, (model._meta.db_table, column))
    field = next(field for field in model._meta.fields if field.column == column)
    if isinstance(field, models.JSONField):
        values = {pk: orjson.dumps(value).decode() for pk, value in values.items()}
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # Without its length: a cast would cut a text short where storing it is refused.
            kind = str(field.db_type(connection)).partition("(")[0]
            cursor.execute(
                f"UPDATE {table} SET {name} = new.value FROM unnest(%s::bigint[], %s::{kind}[]) "
                f"AS new (id, value) WHERE {table}.id = new.id",
                [list(values), list(values.values())],
            )
        else:
            cursor.executemany(f"UPDATE {table} SET {name} = %s WHERE id = %s", [(v, pk) for pk, v in values.items()])
