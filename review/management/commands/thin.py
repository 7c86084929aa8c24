from argparse import ArgumentParser
from typing import Any

import orjson

from accounts.owner import local_owner
from corpus import commands
from corpus.terminal import printable
from corpus.wording import counted, excerpt
from review.params import read
from review.planning import thinning
from review.planning.serializers import ThinningQuery, ThinningSerializer
from similarity.runs import bring_up_to_date


class Command(commands.Command):
    help = "Propose which exercises of a section to retire, duplicates first. Nothing is retired without --apply."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--corpus", required=True, metavar="NAME")
        add("--section", required=True, metavar="TITLE")
        add("--count", type=int, metavar="N", help="how many to keep (default: all but what is repetitive)")
        add("--exactly", action="store_true", help="also retire those that repeat no kept exercise")
        add("--apply", action="store_true", help="retire them; it can be undone from the history")
        add("--json", action="store_true", help="print the proposal as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        corpus = commands.corpus_named(options["corpus"])
        section = commands.section_titled(corpus, options["section"])
        asked = read(ThinningQuery, {name: options[name] for name in ("count", "exactly") if options[name] is not None})
        bring_up_to_date(corpus, self.progress)
        proposal = thinning.propose(corpus, section, **asked)
        if options["apply"]:
            thinning.apply(corpus, local_owner(), proposal, proposal.token)
            bring_up_to_date(corpus, self.progress)
        if options["json"]:
            self.stdout.write(orjson.dumps(ThinningSerializer(proposal).data).decode())
            return
        for each in proposal.going:
            self.stdout.write(
                printable(f"{each.exercise.public_id}: {excerpt(each.exercise.content, 80)}  ({each.reason})")
            )
        going = counted(len(proposal.going), "exercise")
        self.stdout.write(
            f"{'Retired' if options['apply'] else 'Would retire'} {going}, leaving {len(proposal.staying):,}."
        )
