from argparse import ArgumentParser
from typing import Any

from corpus import commands
from corpus.jobs import workers
from review.decisions import queue
from review.decisions.pair_states import count_open
from similarity.runs import queue_run, see_through


class Command(commands.Command):
    help = "Analyse the sections that changed. If a running server takes the work up, wait for it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--corpus", required=True, metavar="NAME")
        parser.add_argument("--full", action="store_true", help="fit a new profile and score everything again")

    def handle(self, *args: Any, **options: Any) -> None:
        corpus = commands.corpus_named(options["corpus"])
        workers.tune_process()
        summary = see_through(queue_run(corpus, full=options["full"]), self.progress).summary
        open_pairs = sum(count_open(corpus.results.filter(current=True).values_list("pk", flat=True)).values())
        self.stdout.write(
            f"Analysed “{corpus}”. Exercises: {summary['exercises']:,}. "
            f"Effective size: {summary['effective_size']:,.0f}. Open pairs: {open_pairs:,}."
        )
        tallies = queue.tallies(queue.entries(corpus))
        self.stdout.write(" ".join(f"{each.tier.title}: {each.waiting:,}." for each in tallies))
        self.stderr.write(f"Families: {summary['joining']}. {summary.get('joining_error', '')}".strip(), style_func=str)
        if summary["across"] == "failed":
            self.stderr.write(f"The search across sections failed. {summary['across_error']}")
