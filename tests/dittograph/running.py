"""The command line in a process of its own, on SQLite unless a test says otherwise."""

import sqlite3
import subprocess
import sys
from contextlib import closing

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
