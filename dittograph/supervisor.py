"""Keeping the worker process alive for as long as the server runs, and no longer."""

import logging
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error

from corpus import jobs

log = logging.getLogger(__name__)

# -P: a folder called `corpus` or `review` in the current directory must not stand in for ours.
_WORKER = [sys.executable, "-P", "-m", "dittograph.worker"]
# For Windows. Elsewhere the worker lowers its own.
_LOW_PRIORITY = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
LONGEST_PAUSE = 30


@contextmanager
def supervised_worker() -> Iterator[None]:
    stopping = threading.Event()
    supervisor = threading.Thread(target=_supervise, args=(stopping,), name="supervisor", daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()
        # Without the database the jobs are still taken up again, at the cost of a try.
        with suppress(Error):
            jobs.hand_back()


def _supervise(stopping: threading.Event) -> None:
    pause = 0.0
    while not stopping.wait(pause):
        started = time.monotonic()
        with subprocess.Popen(_WORKER, stdin=subprocess.PIPE, creationflags=_LOW_PRIORITY) as worker:
            while worker.poll() is None and not stopping.wait(0.5):
                pass
            # Jobs are safe to start over, so there is nothing to wait for.
            worker.kill()
        # Ctrl-C reaches the worker a moment before the server says that it is stopping.
        if not stopping.wait(0.2):
            log.warning("The worker ended with status %s, and is started again.", worker.returncode)
        pause = min(2 * pause + 0.2, LONGEST_PAUSE) if time.monotonic() - started < LONGEST_PAUSE else 0
