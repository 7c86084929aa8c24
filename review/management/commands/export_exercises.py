import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from corpus import commands
from corpus.errors import Refused
from corpus.exporting import FORMATS, export


class Command(commands.Command):
    help = "Write a corpus's active exercises in their present order, or the list of what changed since their import."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--corpus", required=True, metavar="NAME")
        parser.add_argument("--format", choices=FORMATS, help="default: by the output's extension, or else jsonl")
        parser.add_argument("--section", metavar="TITLE", help="only this section")
        parser.add_argument("--output", "-o", type=Path, metavar="FILE", help="default: standard output")

    def handle(self, *args: Any, **options: Any) -> None:
        corpus, output, title = commands.corpus_named(options["corpus"]), options["output"], options["section"]
        section = corpus.sections.filter(title=title).first()
        if title is not None and section is None:
            raise Refused(f"“{corpus}” has no section called “{title}”.")
        by_extension = (
            name for name, kind in FORMATS.items() if output and output.suffix.lower() == f".{kind.extension}"
        )
        format = options["format"] or next(by_extension, "jsonl")
        if not output and FORMATS[format].extension == "xlsx" and sys.stdout.isatty():
            raise Refused("A workbook cannot be shown in a terminal. Name a file with --output.")
        written = export(corpus, format, section)
        for loss in written.losses:
            self.stderr.write(loss, str)
        if output:
            output.write_bytes(written.data)
        else:
            # As bytes, since the formats fix their encoding and line ends whatever the terminal's are.
            sys.stdout.buffer.write(written.data)
            sys.stdout.buffer.flush()
