import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from accounts.owner import local_owner
from corpus import commands
from corpus.errors import Refused
from corpus.formats.limits import MAX_FILE_BYTES
from review.labelling.label_import import BadRows, import_labels


class Command(commands.Command):
    help = "Add verdicts from a file. The import is all or nothing, and can be undone from the history."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a table or JSON Lines; - for standard input")
        parser.add_argument("--corpus", required=True, metavar="NAME")
        parser.add_argument(
            "--skip-unmatched", action="store_true", help="leave out rows on exercises that are not here"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        corpus, path = commands.corpus_named(options["corpus"]), Path(options["file"])
        is_piped = options["file"] == "-"
        with sys.stdin.buffer if is_piped else path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        name = "standard input" if is_piped else path.name
        try:
            outcome = import_labels(corpus, local_owner(), name, data, options["skip_unmatched"])
        except BadRows as bad:
            lines = [str(bad), *(f"{place}: {cause}" for place, cause in bad.problems)]
            if bad.unmatched:
                lines.append("--skip-unmatched leaves out the rows on exercises that are not here.")
            raise Refused("\n".join(lines)) from bad
        self.stdout.write(str(outcome))
