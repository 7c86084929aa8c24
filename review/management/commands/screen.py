import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

import orjson

from accounts.owner import local_owner
from corpus import commands
from corpus.errors import Refused
from corpus.importing.arguments import contents_of
from corpus.jobs import workers
from corpus.wording import counted
from review.screening import batches
from review.screening.serializers import ScreenedBatchSerializer
from review.terminal import printable
from similarity.runs import bring_up_to_date


class Command(commands.Command):
    help = "Check drafts against the corpus and each other. None is added. The exit status is 1 if any fails."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", metavar="FILE", help="in any format that can be imported; - for standard input")
        add("--corpus", required=True, metavar="NAME")
        add("--json", action="store_true", help="print every draft's result as JSON")
        add("--language", default="", metavar="XX", help="for drafts that name none (default: the corpus's)")
        add("--skip-bad-rows", action="store_true", help="screen the rest where some rows cannot be read")

    def handle(self, *args: Any, **options: Any) -> None:
        corpus = commands.corpus_named(options["corpus"])
        sources = list(contents_of([options["file"]]))
        workers.tune_process()
        bring_up_to_date(corpus, self.progress)
        files = batches.read(corpus, sources, options["language"])
        if (problems := batches.problems_in(files)) and not options["skip_bad_rows"]:
            heading = f"Nothing was screened, because of {counted(len(problems), 'bad row')}:"
            raise Refused("\n".join(map(printable, [heading, *problems])))
        batch = batches.screen(corpus, local_owner(), files, most=batches.MAX_DRAFTS)
        for line in batch.problems + batch.remarks:
            self.stderr.write(printable(line), style_func=str)
        result = ScreenedBatchSerializer(batch).data
        self.stdout.write(
            orjson.dumps(result).decode() if options["json"] else "\n".join(map(printable, _lines(result)))
        )
        if batch.failed:
            sys.exit(1)


def _lines(batch: dict[str, Any]) -> Iterator[str]:
    for draft in batch["drafts"]:
        name = f"{draft['number']} ({draft['id']})" if draft["id"] else draft["number"]
        yield f"{'pass' if draft['passed'] else 'FAIL'}  {draft['score']:.2f}  {name}: {draft['text']}"
        yield f"{'':12}{draft['reason']}"
        if near := draft["nearest_exercise"]:
            yield f"{'':12}Nearest exercise, {near['score']:.2f}: {near['id']} in {near['section']}"
        if near := draft["nearest_family"]:
            yield f"{'':12}Nearest family, {near['score']:.2f}: {near['summary']}"
    limit = f"the measured threshold of {batch['limit']:.2f}" if batch["measured"] else f"{batch['limit']:.2f}"
    yield f"{batch['size'] - batch['failed']:,} passed and {batch['failed']:,} failed. The limit is {limit}."
