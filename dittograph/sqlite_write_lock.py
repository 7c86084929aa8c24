"""Making SQLite's writers take turns.

SQLite keeps no queue: each writer sleeps and tries again, so busy ones can shut another out until it gives up. Here a
writer waits for SQLite's lock while it holds one that the system does queue for, and so is sure to be the next.
"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

_WRITES = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE", "VACUUM")
# A writer that has queued for all of its time still waits this long, for the one before it to commit.
_LEAST_SECONDS = 1


def install(connection: Any, **_: Any) -> None:
    if connection.vendor == "sqlite" and _in_turn not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _in_turn)


def _in_turn(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]) -> Any:
    database, options = context["connection"].connection, context["connection"].settings_dict
    if database.in_transaction or not sql.startswith(_WRITES):
        return execute(sql, params, many, context)
    timeout, asked = options["OPTIONS"]["timeout"], time.monotonic()
    with _queue(Path(options["NAME"]).parent):
        # Time in the queue counts, or each writer behind another program's lock would wait a whole timeout longer.
        _wait_at_most(database, max(timeout - (time.monotonic() - asked), _LEAST_SECONDS))
        try:
            return execute(sql, params, many, context)
        finally:
            _wait_at_most(database, timeout)


def _wait_at_most(database: Any, seconds: float) -> None:
    database.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")


@contextmanager
def _queue(folder: Path) -> Iterator[None]:
    if sys.platform == "win32":
        # It sleeps and tries again too, but a busy writer holds this lock only for a moment of each transaction.
        with FileLock(folder / "writers.lock").acquire(poll_interval=0.005):
            yield
        return
    import fcntl

    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        # A process that was forked meanwhile would otherwise keep the lock.
        fcntl.flock(handle, fcntl.LOCK_UN)
        os.close(handle)
