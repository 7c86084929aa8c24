from argparse import ArgumentParser
from typing import Any

import orjson

from corpus import commands
from corpus.bulk import batches
from corpus.models import Exercise
from corpus.pair_files import read_pairs


class Command(commands.Command):
    help = 'Score pairs of exercises. Each line of the file is {"a": id, "b": id}, and gets one line in reply.'

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("pairs", metavar="PAIRS.jsonl", help="- for standard input")
        parser.add_argument("--corpus", required=True, metavar="NAME")

    def handle(self, *args: Any, **options: Any) -> None:
        from review import banks
        from similarity.live import compare_exercises

        corpus = commands.corpus_named(options["corpus"])
        pairs, bank = read_pairs(corpus, options["pairs"]), banks.held(corpus)
        for some in batches(pairs, 10_000):
            exercises = Exercise.objects.select_related("revision").in_bulk({pk for one in some for pk in one[2:]})
            comparisons = compare_exercises(corpus, [(exercises[one.a_id], exercises[one.b_id]) for one in some])
            for one, found in zip(some, comparisons, strict=True):
                line = {"score": found.score, "blocks": found.blocks, "kind": found.kind, "priority": found.priority}
                link = bank.relate(exercises[one.a_id], exercises[one.b_id])
                line["finding"] = link.kind if link else None
                self.stdout.write(orjson.dumps({"a": one.record["a"], "b": one.record["b"]} | line).decode())
