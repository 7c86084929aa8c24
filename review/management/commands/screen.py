import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from accounts.owner import local_owner
from corpus import commands
from corpus.errors import Refused
from corpus.importing.arguments import contents_of
from corpus.jobs import workers
from corpus.terminal import printable
from corpus.wording import counted
from review.downloads import TABLES
from review.planning import wishes
from review.planning.brief_data import WishReportSerializer
from review.screening import batches
from review.screening.deliveries import delivery
from review.screening.serializers import ScreenedBatchSerializer
from similarity.runs import bring_up_to_date


class Command(commands.Command):
    help = "Check drafts against the corpus and each other. None is added. The exit status is 1 if any fails."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", metavar="FILE", help="in any format that can be imported; - for standard input")
        add("--corpus", required=True, metavar="NAME")
        add("--json", action="store_true", help="print every draft's result as JSON")
        add("--language", default="", metavar="XX", help="for drafts that name none (default: detected for each)")
        add("--strict", action="store_true", help="exit 1 for a variant too")
        add("--table", type=Path, metavar="OUT", help="write a .csv or .xlsx with a verdict beside each row")
        add("--skip-bad-rows", action="store_true", help="screen the rest where some rows cannot be read")

    def handle(self, *args: Any, **options: Any) -> None:
        corpus = commands.corpus_named(options["corpus"])
        if (out := options["table"]) and out.suffix[1:].lower() not in TABLES:
            raise Refused(f"--table takes a name that ends in .csv or .xlsx, not {out}.")
        sources = list(contents_of([options["file"]]))
        workers.tune_process()
        bring_up_to_date(corpus, self.progress)
        files = batches.read(sources, options["language"])
        if (problems := batches.problems_in(files)) and not options["skip_bad_rows"]:
            heading = f"Nothing was screened, because of {counted(len(problems), 'bad row')}:"
            raise Refused("\n".join([heading, *problems]))
        batch = batches.screen(corpus, local_owner(), files, most=batches.MAX_DRAFTS)
        for line in batch.problems + batch.remarks:
            self.stderr.write(printable(line), style_func=str)
        if out:
            try:
                out.write_bytes(delivery(batch, out.suffix[1:].lower()))
            except OSError as error:
                raise Refused(f"{out} cannot be written: {error.strerror}.") from error
        result = {**ScreenedBatchSerializer(batch).data}
        result["briefs"] = WishReportSerializer(wishes.of_batch(batch), many=True).data
        self.stdout.write(
            orjson.dumps(result).decode() if options["json"] else "\n".join(map(printable, _lines(result)))
        )
        if batch.failed or (options["strict"] and batch.drafts.filter(ticked=False).exists()):
            sys.exit(1)


def _lines(batch: dict[str, Any]) -> Iterator[str]:
    for draft in batch["drafts"]:
        name = f"{draft['number']} ({draft['id']})" if draft["id"] else draft["number"]
        yield f"{draft['verdict'] if draft['passed'] else 'FAIL'}  {name}: {draft['text']}"
        yield f"      {draft['reason']}"
    for brief in batch["briefs"]:
        yield f"The brief for {brief['title']}:"
        yield from (f"  {'met    ' if wish['is_met'] else 'not met'}  {wish['text']}" for wish in brief["wishes"])
    counts = Counter(draft["verdict"] for draft in batch["drafts"])
    look = f" Of those that passed, {counts['look']:,} should be looked at." if counts["look"] else ""
    yield f"{batch['size'] - batch['failed']:,} passed and {batch['failed']:,} failed.{look}"
