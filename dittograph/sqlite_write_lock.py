"""Making SQLite's writers take turns.

SQLite keeps no queue: each writer sleeps and tries again, so busy ones can shut another out until it gives up. Here a
writer waits for SQLite's lock while it holds one that the system does queue for, and so is sure to be the next.
"""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

_WRITES = ("BEGIN IMMEDIATE", "INSERT", "UPDATE", "DELETE")


def install(connection: Any, **_: Any) -> None:
    if connection.vendor == "sqlite" and sys.platform != "win32" and _in_turn not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _in_turn)


def _in_turn(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]) -> Any:
    database = context["connection"]
    if database.connection.in_transaction or not sql.startswith(_WRITES):
        return execute(sql, params, many, context)
    # Not filelock, which also sleeps and tries again.
    import fcntl

    folder = os.open(Path(database.settings_dict["NAME"]).parent, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        return execute(sql, params, many, context)
    finally:
        # A process that was forked meanwhile would otherwise keep the lock.
        fcntl.flock(folder, fcntl.LOCK_UN)
        os.close(folder)
