from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from corpus import commands
from corpus.errors import Refused
from dittograph.backup.save import is_backup, save
from dittograph.backup.tables import summary


class Command(commands.Command):
    help = "Save everything that people made to one file. It is safe while Dittograph runs."
    # A backup is taken of the database as it is, above all before an upgrade.
    prepares_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="such as dittograph.backup")
        parser.add_argument(
            "--overwrite", action="store_true", help="replace an earlier backup once the new one is whole"
        )

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        if file.exists() and not is_backup(file):
            raise Refused(f"{file} exists, and is no backup. Choose another name.")
        if file.exists() and not overwrite:
            raise Refused(f"{file} exists. Choose another name, or add --overwrite.")
        if not file.parent.is_dir():
            raise Refused(f"There is no folder {file.parent}.")
        self.stdout.write(f"Saved {file} ({summary(save(file))}).")
