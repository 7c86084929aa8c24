import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from corpus import commands
from review.labelling import label_export


class Command(commands.Command):
    help = "Write a corpus's verdicts, each with both texts as they were judged."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--corpus", required=True, metavar="NAME")
        parser.add_argument(
            "--format", choices=label_export.FORMATS, help="default: by the output's extension, or else jsonl"
        )
        parser.add_argument("--output", "-o", type=Path, metavar="FILE", help="default: standard output")

    def handle(self, *args: Any, **options: Any) -> None:
        corpus, output = commands.corpus_named(options["corpus"]), options["output"]
        format = options["format"] or ("csv" if output and output.suffix.lower() == ".csv" else "jsonl")
        data = label_export.export(corpus, format)
        if output:
            output.write_bytes(data)
        else:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
