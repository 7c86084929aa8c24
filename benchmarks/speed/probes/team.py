"""`team CORPUS.jsonl WORKERS` prints the seconds that the workers take for a first analysis, and their memory.

Each worker is held to a core of its own, or one alone would use them all through its threads.
"""

import os
import sys
import time
from contextlib import ExitStack
from io import StringIO

from django.core.management import call_command

from benchmarks.speed.installation import NAME
from benchmarks.speed.processes import running
from corpus.models import Corpus, Worker
from similarity.models import Run
from similarity.runs import queue_run


def main(path: str, count: str) -> None:
    call_command("import_exercises", path, corpus=NAME, stdout=StringIO())
    Run.objects.all().delete()
    cores = sorted(os.sched_getaffinity(0))
    with ExitStack() as stack:
        workers = []
        for number in range(int(count)):
            line = [
                "taskset",
                "-c",
                cores[number % len(cores)],
                sys.executable,
                "-m",
                "celery",
                "-A",
                "dittograph.celery",
            ]
            line += ["worker", "--concurrency", 1, "--hostname", number, "--without-mingle", "--without-gossip"]
            workers.append(stack.enter_context(running(line, os.environ)))
        while Worker.objects.count() < len(workers):
            if any(worker.poll() is not None for worker in workers):
                sys.exit("A worker did not start.")
            time.sleep(0.1)
        start, run = time.perf_counter(), queue_run(Corpus.objects.get())
        while run.is_pending:
            time.sleep(0.1)
            run.refresh_from_db()
        if run.error:
            sys.exit(run.error)
        print(time.perf_counter() - start, sum(worker.peak for worker in workers))


main(*sys.argv[1:])
