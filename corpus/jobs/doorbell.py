"""How a worker without a broker hears of a job at once: a file that is touched, and costs next to nothing to watch."""

import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings

_LOOK_SECONDS = 0.05


def ring() -> None:
    # If it fails, the next sweep finds the job.
    with suppress(OSError):
        _bell().touch()


def last_rung() -> int:
    try:
        return _bell().stat().st_mtime_ns
    except OSError:
        return 0


def wait(heard: int, seconds: float) -> None:
    """Until `last_rung` is no longer what was `heard`, or the time is up."""
    deadline = time.monotonic() + seconds
    while last_rung() == heard and time.monotonic() < deadline:
        time.sleep(_LOOK_SECONDS)


def _bell() -> Path:
    return settings.DATA_DIR / "doorbell"
