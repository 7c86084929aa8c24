"""Setting the database up, and upgrading it, when a command finds that it has to."""

import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from filelock import FileLock

from corpus.errors import Refused
from corpus.files import drafting

Migrations = set[tuple[str, str]]

# Any number will do, so long as every process uses the same.
_ADVISORY_LOCK = 0xD1770


def prepare() -> None:
    with schema_lock():
        applied = applied_migrations()
        if applied == known_migrations():
            return
        refuse_newer(applied, "database")
        if applied and settings.TEAM_MODE:
            raise Refused(
                "This database is from an older Dittograph. Stop its web and worker processes, "
                "then run `dittograph backup FILE` and `dittograph migrate`."
            )
        if applied:
            print(f"Upgrading the database. A copy of the old one is in {_copy_sqlite()}.", file=sys.stderr)
        with changing_schema():
            migrate()


def migrate() -> None:
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def refuse_newer(migrations: Migrations, what: str) -> None:
    if migrations - known_migrations():
        raise Refused(f"This {what} was written by a newer Dittograph. Install that version to open it.")


def applied_migrations() -> Migrations:
    return set(MigrationRecorder(connection).applied_migrations())


def known_migrations() -> Migrations:
    """By their file names, since loading them would slow every command."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([f"{app.path}/migrations"])
    }


@contextmanager
def schema_lock() -> Iterator[None]:
    """Held by one process at a time, and let go if that process dies."""
    if connection.vendor == "sqlite":
        path = Path(connection.settings_dict["NAME"])
        # Taken before connecting: two processes that both switch a new file to WAL do not wait for each other.
        with FileLock(f"{path}.lock"):
            if not path.exists():
                path.touch(mode=0o600)
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])


@contextmanager
def changing_schema() -> Iterator[None]:
    """One transaction for any number of migrations. SQLite allows it only with its foreign key checks put off."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield
        connection.check_constraints()


def wipe_freed_space() -> None:
    """SQLite keeps what was deleted in its free pages and its log, until they happen to be used again."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _copy_sqlite() -> Path:
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    target = folder / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    with drafting(target) as draft, connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(draft)])
    return target
