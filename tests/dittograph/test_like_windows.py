"""What can be simulated of Windows: see like_windows/sitecustomize.py. The default encoding is ASCII."""

import os
import sys
from pathlib import Path

import pytest
import requests

from tests.dittograph.running import query, run
from tests.dittograph.scanner.banks import SEA, SOUP, TRAIN, TRAIN_WRONG
from tests.serving import ROOT, Server, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It finds open files through /proc.")

LIKE_WINDOWS = {
    "PYTHONPATH": os.pathsep.join([str(Path(__file__).with_name("like_windows")), str(ROOT)]),
    **{"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"},
}
GREETING = "Schöne Grüße aus [der] Straße „Am Fluß“."


def test_a_bank_is_scanned_imported_analysed_exported_and_moved(tmp_path):
    def command(*arguments, data="data", status=0):
        return run(data, *arguments, cwd=tmp_path, env=LIKE_WINDOWS, status=status, encoding="utf-8")

    for name, lines in {"one": (TRAIN, GREETING, GREETING), "two": (SOUP, SEA, TRAIN_WRONG)}.items():
        (tmp_path / f"{name}.csv").write_text("\n".join(["text", *lines]), encoding="utf-8", newline="\r\n")
    assert GREETING in command("scan", "*.csv", "--html", "report.html", status=1)
    assert "Grüße" in (tmp_path / "report.html").read_text(encoding="utf-8")

    command("import_exercises", "*.csv", "--corpus", "Course", "--language", "de")
    with Server(tmp_path / "data", **LIKE_WINDOWS) as server, requests.Session() as browser:
        runs = "SELECT state, error FROM similarity_run WHERE finished IS NOT NULL"
        assert until(lambda: query(tmp_path / "data/dittograph.sqlite3", runs))[0] == ("complete", "")
        assert browser.get(server.link).ok
        assert "Grüße" in browser.get(f"{server.url}/api/corpora/1/report/").text
    command("export_exercises", "--corpus", "Course", "-o", "course.apkg")
    command("backup", "course.backup")
    command("restore", "course.backup", data="elsewhere")
    assert "Grüße" in command("export_exercises", "--corpus", "Course", "--format", "csv", data="elsewhere")
