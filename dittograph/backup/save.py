"""Writing a backup from one snapshot of the database, while others go on working."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import orjson
import zstandard
from django.db import connection
from django.utils import timezone

from corpus import database
from corpus.errors import Refused
from corpus.files import drafting
from dittograph.backup import tables

_FETCH = 200
# Their rows run to megabytes.
_FETCHED_SINGLY = {"corpus.Upload", "corpus.SourceFile", "similarity.Profile", "review.Adoption"}


def save(target: Path) -> Counter[str]:
    """Returns the number of rows of each model."""
    with database.schema_lock():
        if not database.applied_migrations():
            raise Refused("The database is empty. Check DITTOGRAPH_DATA_DIR and DATABASE_URL.")
    counts: Counter[str] = Counter()
    compressor = zstandard.ZstdCompressor(write_checksum=True)
    with _snapshot(), drafting(target) as draft, compressor.stream_writer(draft.open("wb")) as file:
        for line in _lines(counts):
            file.write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))
    return counts


def is_backup(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) in (zstandard.FRAME_HEADER, b"")


@contextmanager
def _snapshot() -> Iterator[None]:
    """Not `atomic`, which on SQLite would take the write lock and make everyone else wait."""
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _lines(counts: Counter[str]) -> Iterator[Any]:
    migrations = database.applied_migrations()
    database.refuse_newer(migrations, "database")
    yield {
        "format": tables.FORMAT,
        "version": tables.VERSION,
        "release": version("dittograph"),
        "created": timezone.now(),
        "migrations": sorted(migrations),
    }
    quote = connection.ops.quote_name
    for model in tables.kept(tables.models_at(migrations)):
        fields = model._meta.local_concrete_fields
        columns = [str(field.column) for field in fields]
        yield {"model": model._meta.label, "columns": columns}
        encode = tables.converting([tables.encoder(field) for field in fields])
        # With the table's name, or SQLite would take a column that it lacks for a text.
        names = ", ".join(f"source.{quote(column)}" for column in columns)
        with connection.chunked_cursor() as cursor:
            cursor.execute(f"SELECT {names} FROM {quote(model._meta.db_table)} AS source")
            while rows := cursor.fetchmany(1 if model._meta.label in _FETCHED_SINGLY else _FETCH):
                counts[model._meta.label] += len(rows)
                yield from map(encode, rows)
    yield {"end": counts}
