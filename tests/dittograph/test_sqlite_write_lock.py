import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection, transaction

from corpus.models import Corpus
from dittograph import sqlite_write_lock

ROUNDS = 100

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL queues its writers by itself.")


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_a_writer_that_never_pauses_shuts_nobody_out(transactional_db, monkeypatch, platform):
    monkeypatch.setattr(sqlite_write_lock, "sys", SimpleNamespace(platform=platform))
    started = threading.Event()

    def keep_writing():
        for _ in range(ROUNDS):
            with transaction.atomic():
                Corpus.objects.create(name="Busy")
                started.set()
                time.sleep(0.01)
        connection.close()

    with ThreadPoolExecutor() as pool:
        busy = pool.submit(keep_writing)
        started.wait()
        for _ in range(10):
            Corpus.objects.create(name="Patient")
            time.sleep(0.005)
        busy.result()
    assert Corpus.objects.latest("pk").name == "Busy"


def test_writers_behind_another_programs_lock_share_one_timeout(at_once, monkeypatch):
    def write():
        with pytest.raises(OperationalError, match="locked"):
            Corpus.objects.create(name="Patient")

    allowed, wait_at_most = [], sqlite_write_lock._wait_at_most
    monkeypatch.setattr(
        sqlite_write_lock, "_wait_at_most", lambda *both: allowed.append(both[1]) or wait_at_most(*both)
    )
    monkeypatch.setattr(sqlite_write_lock, "_LEAST_SECONDS", 0)
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 1)
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as outside:
        outside.execute("BEGIN IMMEDIATE")
        at_once(*[write] * 4)
    # Each sets its own limit, and then the usual one again.
    assert len(allowed) == 8 and sum(allowed[::2]) < 3
