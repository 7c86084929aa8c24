from argparse import ArgumentParser
from typing import Any

import orjson

from accounts.owner import local_owner
from corpus import commands, jobs
from corpus.jobs import workers
from corpus.terminal import printable
from review.models import SectionOrder
from review.reordering import new_order, order_files, proposals
from similarity.runs import bring_up_to_date


class Command(commands.Command):
    help = "Propose an order that keeps similar exercises apart. Nothing moves without --apply."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--corpus", required=True, metavar="NAME")
        add("--section", metavar="TITLE", help="only this section")
        add("--gentle", action="store_true", help="only break up close repeats, with few moves")
        add("--stages", default="", metavar="COLUMN", help="keep this carried column's values in their order")
        add("--apply", action="store_true", help="put the order into effect; it can be undone from the history")
        add("--json", action="store_true", help="print each order and its figures as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        corpus, user = commands.corpus_named(options["corpus"]), local_owner()
        section = None if options["section"] is None else commands.section_titled(corpus, options["section"])
        workers.tune_process()
        job = proposals.create(corpus, user, section, options["gentle"], options["stages"])
        jobs.finish(job, self.progress)
        new_order.check_complete(job)
        if options["apply"]:
            action = new_order.apply(job, user)
            self.stderr.write(printable(f"{action.summary or 'Nothing needed to move'}."), style_func=str)
            bring_up_to_date(corpus, self.progress)
        orders = list(order_files.orders_of(job))
        if options["json"]:
            self.stdout.write(orjson.dumps(order_files.as_json(orders)).decode())
        else:
            self.stdout.write("\n".join(["before  after  close pairs  moves  section", *map(_line, orders)]))


def _line(order: SectionOrder) -> str:
    close = f"{order.close_before:,} to {order.close_after:,}"
    title = printable(order.section.title) + " (keeps its order)" * order.keeps_order
    return f"{order.before:6.3f} {order.after:6.3f} {close:>12} {order.moves:6,}  {title}"
