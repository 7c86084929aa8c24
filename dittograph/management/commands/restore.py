from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from corpus import commands
from dittograph.backup.restore import restore
from dittograph.backup.tables import summary


class Command(commands.Command):
    help = "Fill an empty database from a backup. SQLite and PostgreSQL take each other's."
    prepares_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="what `dittograph backup` wrote")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        self.stdout.write(f"Restored {file} ({summary(restore(file))}).")
        self.stderr.write("Each corpus is analysed again as soon as a worker runs.", style_func=str)
