"""`python -m dittograph.worker`: the Celery worker that `serve` starts as its child when there is no broker."""

import os
import signal
import threading
import time

# Jobs at a time, so that an edit does not wait for another corpus's long run.
THREADS = 4


def main() -> None:
    parent = os.getppid()
    if hasattr(os, "nice"):
        os.nice(10)
    # Jobs are safe to start over, so stopping need not wait for them.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_DFL)
    threading.Thread(target=_end_with, args=(parent,), name="parent", daemon=True).start()

    from celery import signals

    from dittograph.celery import app, prepare_process

    prepare_process()
    app.set_default()
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=THREADS,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
        ready_callback=lambda consumer: signals.worker_ready.send(sender=consumer),
    )
    worker.start()


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(0)


if __name__ == "__main__":
    main()
