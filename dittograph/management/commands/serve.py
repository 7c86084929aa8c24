import signal
from argparse import ArgumentParser
from contextlib import nullcontext, suppress
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection

from accounts import links
from accounts.owner import local_owner
from corpus import commands, jobs
from corpus.errors import Refused
from corpus.models import Corpus
from dittograph import server
from dittograph.supervisor import supervised_worker
from review.transfer.demo import load_demo
from similarity.runs import queue_run, status


class Command(commands.Command):
    help = "Run the web app and its worker. On your own machine it prints a link that signs you in."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="load and analyse the demo corpus first")
        parser.add_argument("--port", type=int, default=links.DEFAULT_PORT, help="0 takes any free port")
        parser.add_argument("--host", default="127.0.0.1", help="another address than loopback needs DITTOGRAPH_URL")
        parser.add_argument("--no-worker", action="store_true", help="where workers run by themselves")

    def handle(self, *args: Any, demo: bool, port: int, host: str, no_worker: bool, **options: Any) -> None:
        if host not in ("127.0.0.1", "localhost") and not settings.PUBLIC_URL:
            raise Refused("To serve other machines, set DITTOGRAPH_URL to the address that people will use.")
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        with suppress(KeyboardInterrupt), server.claim_port(host, port) as listener:
            target = self._demo(local_owner()).get_absolute_url() if demo else "/"
            web = server.create_server(listener)
            with nullcontext() if no_worker else supervised_worker():
                self._announce(listener.getsockname()[1], target)
                connection.close()
                web.run()

    def _demo(self, owner: User) -> Corpus:
        corpus = load_demo(owner)
        if status(corpus).outdated:
            queue_run(corpus)
        while pending := status(corpus).pending:
            jobs.finish(pending, self.progress)
        if failure := status(corpus).failure:
            self.stderr.write(f"The demo corpus could not be analysed. {failure.error}")
        return corpus

    def _announce(self, port: int, target: str) -> None:
        if settings.PUBLIC_URL:
            # A server's output is a log, which is no place for a link that signs its reader in.
            self.stdout.write(f"Dittograph is running on port {port}, for {settings.PUBLIC_URL}")
        else:
            link = links.site_url(port) + links.sign_in_path(local_owner(), target)
            self.stdout.write(f"Dittograph is running. This link signs you in, once:\n\n  {link}\n\nCtrl-C stops it.")
        self.stdout.flush()
