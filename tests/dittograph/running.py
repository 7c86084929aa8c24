"""The command line in a process of its own, on SQLite unless a test says otherwise."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.serving import ROOT, Server


def start(folder, *arguments, **options):
    environment = Server(folder).environment | options.pop("env", {})
    line = [sys.executable, ROOT / "manage.py", *map(str, arguments)]
    return subprocess.Popen(line, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def run(folder, *arguments, status=0, **options):
    """All that it printed."""
    process = start(folder, *arguments, **options)
    printed = "".join(process.communicate(timeout=120))
    assert process.returncode == status, printed
    assert "Traceback" not in printed
    return printed


def query(database, statement):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement).fetchall()


def set_up(folder):
    """Give the folder an empty database, which is migrated once for all the tests that are not about that."""
    (folder / "dittograph.sqlite3").write_bytes(_empty_database())
    return folder


@cache
def _empty_database():
    with TemporaryDirectory() as folder:
        run(folder, "migrate")
        with closing(sqlite3.connect(Path(folder, "dittograph.sqlite3"))) as connection:
            connection.execute("VACUUM INTO ?", [f"{folder}/copy"])
        return Path(folder, "copy").read_bytes()
