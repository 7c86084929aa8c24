"""Filling an empty database from a backup, wholly or not at all."""

import io
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import orjson
import zstandard
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection
from django.db.migrations.executor import MigrationExecutor

from accounts.owner import LOCAL_OWNER
from corpus import database, jobs
from corpus.bulk import insert_rows
from corpus.errors import Refused
from corpus.models import Corpus, Job
from dittograph.backup import tables
from similarity.runs import queue_run

_BATCH_BYTES = 4 * 2**20
_DAMAGE = (zstandard.ZstdError, ValueError, LookupError, TypeError, StopIteration, IntegrityError)


def restore(source: Path) -> Counter[str]:
    """Returns the number of rows of each model."""
    with source.open("rb") as file, database.schema_lock():
        lines = io.BufferedReader(zstandard.ZstdDecompressor().stream_reader(file))
        migrations = _migrations_of(lines, source)
        try:
            with database.changing_schema():
                _drop_empty_tables()
                _build_tables(migrations)
                counts = _load(lines, tables.kept(tables.models_at(migrations)))
                database.migrate()
                _resume()
        except _DAMAGE as error:
            raise Refused(f"{source} is damaged or cut short, so nothing was restored. ({error})") from error
        except DataError as error:
            raise Refused(f"{source} holds a value that this database cannot store: {error}") from error
    return counts


def _migrations_of(lines: IO[bytes], source: Path) -> database.Migrations:
    try:
        header = orjson.loads(lines.readline(2**20))
        if header["format"] != tables.FORMAT:
            raise ValueError
        if header["version"] > tables.VERSION:
            raise Refused(
                f"{source} was written by Dittograph {header['release']}. Install that version to restore it."
            )
        migrations = {(app, name) for app, name in header["migrations"]}
    except _DAMAGE:
        raise Refused(f"{source} is not a file that `dittograph backup` wrote, or it is damaged.") from None
    database.refuse_newer(migrations, "backup")
    return migrations


def _drop_empty_tables() -> None:
    """A database that a command has only set up counts as empty, though it may hold the local owner."""
    if not (applied := database.applied_migrations()):
        return
    database.refuse_newer(applied, "database")
    present = tables.models_at(applied)
    for model in tables.kept(present):
        rows = model._base_manager.all()
        if (rows.exclude(username=LOCAL_OWNER) if model._meta.label == "auth.User" else rows).exists():
            raise Refused(
                "This database already holds corpora or accounts, and a restore never overwrites them. "
                "Name an empty folder in DITTOGRAPH_DATA_DIR, or an empty database in DATABASE_URL."
            )
    with connection.schema_editor() as editor:
        for table in [*(model._meta.db_table for model in present), "django_migrations"]:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _build_tables(migrations: database.Migrations) -> None:
    executor = MigrationExecutor(connection)
    depended_on = {parent.key for key in migrations for parent in executor.loader.graph.node_map[key].parents}
    executor.migrate(sorted(migrations - depended_on))
    # On PostgreSQL this also defers the foreign keys that migrating made immediate.
    connection.check_constraints()


def _load(lines: Iterator[bytes], models: list[tables.Model]) -> Counter[str]:
    by_label = {model._meta.label: model for model in models}
    counts: Counter[str] = Counter()
    head = orjson.loads(next(lines))
    while "end" not in head:
        head = _load_table(lines, by_label[head["model"]], head["columns"], counts)
    # Reading to the very end is what checks the frame's checksum.
    if next(lines, None) or counts != Counter(head["end"]):
        raise ValueError("Its rows do not add up.")
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    # PostgreSQL alters no table whose checks are still due.
    connection.check_constraints()
    return counts


def _load_table(lines: Iterator[bytes], model: tables.Model, columns: list[str], counts: Counter[str]) -> Any:
    """Returns the line that follows the table's rows."""
    fields = {field.column: field for field in model._meta.local_concrete_fields}
    decode = tables.converting([tables.decoder(fields[column]) for column in columns])
    rows: list[list[Any]] = []
    size = 0
    for line in lines:
        value = orjson.loads(line)
        if isinstance(value, dict) or size > _BATCH_BYTES:
            insert_rows(model, columns, rows)
            counts[model._meta.label] += len(rows)
            rows, size = [], 0
        if isinstance(value, dict):
            return value
        rows.append(decode(value))
        size += len(line)
    raise ValueError("Its end is missing.")


def _resume() -> None:
    for kind in jobs.kinds():
        # Whoever was at work on these did so on another database.
        kind._base_manager.filter(state=Job.State.RUNNING).update(claim="")
    for corpus in Corpus.objects.all():
        queue_run(corpus)
