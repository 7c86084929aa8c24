import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.review.transfer.banks import DATIVE, MODALS, jsonl, rows
from tests.serving import ROOT, Server

# The real command, which kills its own process after one of its steps.
DYING = """
import os, signal, sys, django
os.environ["DJANGO_SETTINGS_MODULE"] = "dittograph.settings"
django.setup()
from django.core.management import call_command
from corpus.importing import staging
from review.decisions import imports as importing
staging.BATCH = 2
module = {"staging": staging, "importing": importing}[sys.argv[1]]
step = getattr(module, sys.argv[2])
setattr(module, sys.argv[2], lambda *given: (step(*given), os.kill(os.getpid(), signal.SIGKILL)))
call_command("import_exercises", sys.argv[3], "--corpus", "Course")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL.")
def test_a_killed_import_shows_nothing_and_its_rows_are_cleared(tmp_path):
    product, file = Server(tmp_path), tmp_path / "bank.jsonl"
    file.write_bytes(jsonl(rows(DATIVE + MODALS)))

    def states():
        with closing(sqlite3.connect(next(tmp_path.glob("*.sqlite3")))) as database:
            return dict(database.execute("SELECT state, count(*) FROM corpus_exercise GROUP BY state"))

    for step, staged in ((("staging", "_stage_exercises"), 2), (("importing", "_publish"), 8)):
        line = [sys.executable, "-c", DYING, *step, file]
        assert subprocess.run(line, cwd=ROOT, env=product.environment, check=False).returncode == -9
        assert states() == {"hidden": staged}
    assert "8 new" in product.command("import_exercises", file, "--corpus", "Course")
    assert states() == {"active": 8}
