from argparse import ArgumentParser
from typing import Any

from corpus import commands
from corpus.jobs import workers
from corpus.wording import counted
from review.decisions import queue
from similarity.runs import queue_run, see_through


class Command(commands.Command):
    help = "Analyse the sections that changed. If a running server takes the work up, wait for it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--corpus", required=True, metavar="NAME")
        parser.add_argument("--full", action="store_true", help="analyse every section again")

    def handle(self, *args: Any, **options: Any) -> None:
        corpus = commands.corpus_named(options["corpus"])
        workers.tune_process()
        summary = see_through(queue_run(corpus, full=options["full"]), self.progress).summary
        self.stdout.write(f"Analysed “{corpus}”: {counted(summary['exercises'], 'exercise')}.")
        for each in queue.tallies(queue.entries(corpus)):
            self.stdout.write(f"{each.tier.title}: {each.waiting:,}.{f' {each.description}' * bool(each.waiting)}")
        if error := summary.get("joining_error"):
            self.stderr.write(f"Families could not be grouped across sections. {error}")
        if summary["across"] == "failed":
            self.stderr.write(f"The search across sections failed. {summary['across_error']}")
