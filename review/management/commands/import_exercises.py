from argparse import ArgumentParser
from collections.abc import Iterable
from typing import Any

import orjson

from accounts.owner import local_owner
from corpus import commands
from corpus.errors import Refused
from corpus.importing.arguments import add_reading_arguments, check_columns, column_roles, contents_of, expand_wildcards
from corpus.importing.choices import ALL, Choices
from corpus.importing.preview import preview_of
from corpus.models import Corpus
from corpus.terminal import printable
from review.decisions import imports
from review.transfer import preview_text


class Command(commands.Command):
    help = "Create or update a corpus from files. The import is all or nothing, and can be undone from the history."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("files", nargs="+", metavar="FILE", help="a file of exercises, or - for standard input")
        add("--corpus", required=True, metavar="NAME", help="made if there is none of this name")
        add_reading_arguments(parser)
        add("--dry-run", action="store_true", help="print the preview and store nothing")
        add("--json", action="store_true", help="print the preview as JSON")
        add("--retire-missing", action="store_true", help="retire what these files brought before and now lack")
        add("--take-file", action="store_true", help="where the file and the corpus both changed, take the file's")
        add("--add-as-new", action="store_true", help="add the rows that are proposed as edits of others")
        source = parser.add_mutually_exclusive_group().add_argument
        source(
            "--same-source", action="store_true", help="update the exercises with these ids, however unlike they are"
        )
        source("--new-source", action="store_true", help="update nothing: add every row")

    def handle(self, *args: Any, **options: Any) -> None:
        choices = _choices(options)
        existing = _existing(options["corpus"])
        files = imports.read_files(contents_of(expand_wildcards(options["files"])), choices, into=existing)
        check_columns(choices.columns, (file.reading for file in files))
        readings = [file.reading for file in files]
        is_refused = any(reading.refusals for reading in readings)
        if not (choices.skip_bad_rows or is_refused) and any(each.problems and each.records for each in readings):
            self.stderr.write("With --skip-bad-rows, the rows that can be read are imported.", str)
        if options["dry_run"]:
            preview = imports.preview(existing, files, choices)
            lines = list(preview_text.preview_lines(preview))
        else:
            imports.check_rows(files, choices)
            corpus = commands.corpus_named(options["corpus"], create_for=local_owner)
            outcome = imports.import_files(corpus, local_owner(), files, choices, progress=self._progress)
            preview = preview_of(files, outcome.plan)
            remarks = [
                f"{file['name']}: {line}" for file in preview["files"] for line in preview_text.remark_lines(file)
            ]
            lines = [*remarks, *preview_text.decision_lines(preview), f"{outcome.summary}."]
            lines += [outcome.action.warning] if outcome.action and outcome.action.warning else []
        self._print([orjson.dumps(preview).decode()] if options["json"] else map(printable, lines))
        if options["dry_run"] and (preview["counts"]["bad"] or is_refused):
            imports.check_rows(files, choices)

    def _print(self, lines: Iterable[str]) -> None:
        self.stdout.write("\n".join(lines))

    def _progress(self, step: str, done: int, total: int) -> None:
        if total and self.stderr.isatty():
            self.stderr.write(f"\r{step}: {done:,} of {total:,}", str, ending="\n" if done == total else "")


def _choices(options: dict[str, Any]) -> Choices:
    return Choices(
        language=options["language"],
        columns=column_roles(options["column"]),
        x_is_empty=options["x_is_empty"] or None,
        header_row=options["header_row"],
        encoding=options["encoding"],
        same_source={ALL: options["same_source"]} if options["same_source"] or options["new_source"] else {},
        skip_bad_rows=options["skip_bad_rows"],
        retire_missing=options["retire_missing"],
        take_file=[ALL] * options["take_file"],
        add_as_new=[ALL] * options["add_as_new"],
    )


def _existing(name: str) -> Corpus | None:
    try:
        return commands.corpus_named(name)
    except Refused:
        if Corpus.objects.filter(name=name.strip()).exists():
            raise
        return None
