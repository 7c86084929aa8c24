import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from corpus import commands
from corpus.errors import Refused
from corpus.exporting.exports import FORMATS, default_format, export
from corpus.exporting.own_files import obstacle, own_files
from corpus.terminal import printable


class Command(commands.Command):
    help = "Write your own file, cleaned; the active exercises in another format; or the list of what changed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--corpus", required=True, metavar="NAME")
        add("--format", choices=FORMATS, help="default: own, unless the output's extension names another format")
        add("--section", metavar="TITLE", help="only this section")
        add("--output", "-o", type=Path, metavar="FILE", help="default: standard output")

    def handle(self, *args: Any, **options: Any) -> None:
        corpus, output, title = commands.corpus_named(options["corpus"]), options["output"], options["section"]
        section = None if title is None else commands.section_titled(corpus, title)
        made = export(
            corpus, options["format"] or default_format(corpus, output.suffix.lower() if output else ""), section
        )
        obstacles = [] if options["format"] else filter(None, map(obstacle, own_files(corpus)))
        for line in (*obstacles, *map(str, made.losses)):
            self.stderr.write(printable(line), str)
        with made.file:
            if output:
                with output.open("wb") as target:
                    shutil.copyfileobj(made.file, target)
                return
            if sys.stdout.isatty() and made.file.read(4) == b"PK\x03\x04":
                raise Refused(f"{made.name} cannot be shown in a terminal. Name a file with --output.")
            # As bytes, since the formats fix their encoding and line ends whatever the terminal's are.
            made.file.seek(0)
            shutil.copyfileobj(made.file, sys.stdout.buffer)
            sys.stdout.buffer.flush()
