from argparse import ArgumentParser
from typing import Any

import orjson

from corpus import commands
from corpus.terminal import printable
from review.models import Need
from review.planning import brief_text, briefs, needs
from review.planning.brief_data import NextBatchSerializer
from review.planning.serializers import NeedSerializer
from similarity.runs import bring_up_to_date


class Command(commands.Command):
    help = "Print a section's brief for its next batch or, without --section, what every section needs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--corpus", required=True, metavar="NAME")
        add("--section", metavar="TITLE")
        add("--json", action="store_true", help="print JSON instead of text")

    def handle(self, *args: Any, **options: Any) -> None:
        corpus = commands.corpus_named(options["corpus"])
        section = None if options["section"] is None else commands.section_titled(corpus, options["section"])
        bring_up_to_date(corpus, self.progress)
        if section:
            found = briefs.required(corpus, section)
            data, lines = NextBatchSerializer(found), brief_text.markdown(found).splitlines()
        else:
            plan = needs.chosen(needs.of_corpus(corpus))
            data = NeedSerializer(plan, many=True)  # type: ignore[assignment]
            lines = [f"write  replace  {'diagnosis':30}section", *map(_line, plan)]
        if options["json"]:
            self.stdout.write(orjson.dumps(data.data if section else {"sections": data.data}).decode())
        else:
            self.stdout.write("\n".join(map(printable, lines)))


def _line(need: Need) -> str:
    return f"{need.to_write:5,}  {need.to_replace:7,}  {need.label:30}{need.section.title}"
