"""What each release wrote opens whole in this one. `releases/make.py` adds a release."""

import gzip
import json
from pathlib import Path

import pytest

from dittograph.backup.restore import restore
from review.models import Verdict
from tests.contents import content
from tests.dittograph.releases.make import REASON
from tests.dittograph.running import run
from tests.factories import DATIVE
from tests.serving import Server

FOLDER = Path(__file__).parent / "releases"
RELEASES = ["0.1.0"]

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.parametrize("release", RELEASES)]


def assert_whole(client_of):
    verdict = Verdict.objects.get()
    corpus = verdict.corpus
    assert (verdict.reason, verdict.is_stale, corpus.overlap, corpus.actions.count()) == (REASON, False, 50, 2)
    assert [exercise.content for exercise in corpus.exercises.order_by("position")] == list(map(content, DATIVE))
    assert "Changed the" in client_of(verdict.reviewer).get(f"/corpora/{corpus.pk}/history/").text


def test_its_backup_restores(client_of, release):
    restore(FOLDER / f"{release}.backup")
    assert_whole(client_of)


def test_its_database_opens(client_of, release, tmp_path):
    (tmp_path / "dittograph.sqlite3").write_bytes(gzip.decompress((FOLDER / f"{release}.sqlite3.gz").read_bytes()))
    (section,) = json.loads(Server(tmp_path).command("report", "--corpus", "Course", "--json"))["sections"]
    assert section["exercises"] == len(DATIVE) and section["max"] > 0.5
    run(tmp_path, "backup", tmp_path / "moved")
    restore(tmp_path / "moved")
    assert_whole(client_of)
