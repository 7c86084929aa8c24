from argparse import ArgumentParser
from typing import Any

from accounts import links
from accounts.names import account_named
from accounts.owner import LOCAL_OWNER, local_owner
from corpus import commands
from corpus.errors import Refused


class Command(commands.Command):
    help = "Print a link that signs an account in, once. It also lets a person replace a forgotten password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?", default=LOCAL_OWNER, help="by default, the local owner")
        parser.add_argument("--port", type=int, default=links.DEFAULT_PORT, help="the port that `serve` listens on")

    def handle(self, *args: Any, username: str, port: int, **options: Any) -> None:
        user = local_owner() if username == LOCAL_OWNER else account_named(username)
        if not user:
            raise Refused(f"There is no account called “{username}”. `dittograph add_account` makes one.")
        self.stdout.write(links.site_url(port) + links.sign_in_path(user))
