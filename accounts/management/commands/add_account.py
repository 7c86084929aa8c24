from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse

from accounts import links, passwords
from corpus import commands
from corpus.errors import Refused
from corpus.models import Role


class Command(commands.Command):
    help = "Make an account, such as a server's first. It prints a link where the person chooses a password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--owns", metavar="CORPUS", action="append", default=[], help="an existing corpus")
        parser.add_argument("--port", type=int, default=links.DEFAULT_PORT, help="the port that `serve` listens on")

    def handle(self, *args: Any, username: str, owns: list[str], port: int, **options: Any) -> None:
        try:
            user = User(username=passwords.free_username(username))
        except ValidationError as error:
            raise Refused(f"“{username}”: {' '.join(error.messages)}") from None
        user.set_unusable_password()
        with transaction.atomic():
            passwords.save_account(user)
            for corpus in {commands.corpus_named(name) for name in owns}:
                corpus.members.create(user=user, role=Role.OWNER)
        self.stdout.write(links.site_url(port) + links.sign_in_path(user, reverse("account")))
