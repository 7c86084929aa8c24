"""What to tell a person when the machine fails them, whether on a page or in a terminal."""

import errno
from dataclasses import dataclass

from django.db import InterfaceError, OperationalError


@dataclass(frozen=True)
class Fault:
    status: int
    title: str
    advice: str


DISK_FULL = Fault(507, "The disk is full", "What was saved before is safe. Free some space, then try again.")
DATABASE_BUSY = Fault(503, "The database is busy", "Another program has been writing to it for long. Try again.")
DATABASE_AWAY = Fault(
    503, "The database cannot be reached", "Check that it is running and that its disk has space, then try again."
)


def fault_of(error: BaseException) -> Fault | None:
    """None for an error that is ours to mend."""
    if isinstance(error, OSError):
        return DISK_FULL if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else None
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    sqlite = getattr(error.__cause__, "sqlite_errorname", "")
    if sqlite in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE"):
        return DISK_FULL
    if sqlite:
        if sqlite.startswith("SQLITE_BUSY"):
            return DATABASE_BUSY
        return DATABASE_AWAY if sqlite.startswith(("SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_READONLY")) else None
    # PostgreSQL's codes for a full disk, and for a deadlock or a lock not given.
    state = getattr(error.__cause__, "sqlstate", None)
    return {"53100": DISK_FULL, "40P01": DATABASE_BUSY, "55P03": DATABASE_BUSY}.get(state or "", DATABASE_AWAY)
