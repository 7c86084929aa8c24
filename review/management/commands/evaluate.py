import sys
from argparse import ArgumentParser
from typing import Any

import orjson

from corpus import commands
from corpus.terminal import printable
from corpus.wording import counted, quoted
from review.calibration.evaluation import graded, reports, text_report, topics
from review.calibration.named_pairs import named
from review.models import Evaluation


class Command(commands.Command):
    help = "Measure the score on labelled pairs. Exits 1 if the profile or threshold in use breaks pinned evidence."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--corpus", required=True, metavar="NAME")
        parser.add_argument(
            "--pairs",
            metavar="FILE",
            help='in place of the verdicts: lines of {"a": id, "b": id} with "redundant" or "grades"',
        )
        parser.add_argument(
            "--split", choices=Evaluation.Split.values, default="family", help="what is held out (default: family)"
        )
        parser.add_argument(
            "--queries", metavar="FILE", help='also measure search by topic: lines of {"query": text, "relevant": [id]}'
        )
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        corpus = commands.corpus_named(options["corpus"])
        pairs = graded.from_file(corpus, options["pairs"]) if options["pairs"] else None
        queries = topics.read_queries(corpus, options["queries"]) if options["queries"] else None
        searched: dict[str, Any] = {"topics": topics.measure(corpus, queries, self.progress)} if queries else {}
        report = searched | reports.evaluate(corpus, options["split"], self.progress, pairs)
        breaks = report["breaks"]
        broken = named((one["a_id"], one["b_id"], one["score"], one["redundant"]) for one in breaks)
        if options["json"]:
            for one, pair in zip(breaks, broken, strict=True):
                one.update(a=pair.a.public_id, b=pair.b.public_id)
            self.stdout.write(orjson.dumps(report, option=orjson.OPT_INDENT_2).decode())
        else:
            self.stdout.write("\n".join(text_report.lines(report)))
            if searched:
                self.stdout.write("\n".join(topics.lines(report["topics"])))
            if broken:
                self.stdout.write(f"\nThe pinned evidence is broken by {counted(len(broken), 'pair')}:")
            for one, pair in zip(breaks, broken, strict=True):
                a, b = (printable(f"{each.public_id} {quoted(each.content)}") for each in (pair.a, pair.b))
                self.stdout.write(
                    f"  {'missed' if pair.redundant else 'false match'} at {pair.score:.3f} "
                    f"(pinned at {one['pinned_score']:.3f}): {a} and {b}"
                )
        if broken:
            sys.exit(1)
