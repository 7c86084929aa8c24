import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from corpus.models import Corpus

ROUNDS = 100


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL queues its writers by itself.")
def test_a_writer_that_never_pauses_shuts_nobody_out(transactional_db):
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
