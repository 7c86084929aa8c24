"""`python -m dittograph.worker`: the Celery worker that `serve` starts as its child when there is no broker."""

import os
import signal

# Jobs at a time, so that an edit does not wait for another corpus's long run.
THREADS = 4


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    # Jobs are safe to start over, so stopping need not wait for them.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_DFL)

    from celery import signals

    from dittograph.celery import app, prepare_process, workers

    workers.end_with_parent()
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


if __name__ == "__main__":
    main()
