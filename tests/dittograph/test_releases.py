"""What each release stored opens whole in this one. `releases/make.py` adds a release."""

import csv
import gzip
import io
import json
from pathlib import Path

import pytest
from django.core.management import call_command

from corpus import jobs
from dittograph.backup.restore import restore
from review.decisions.evidence import is_measured
from review.decisions.history import undo
from review.models import AcceptedContradiction, Action, Consensus, Evidence, Kept
from similarity.models import Run
from tests.dittograph.releases.undo import undo_everything
from tests.serving import ROOT, Server
from tests.similarity.helpers import pair

OWN = Path(__file__).parent / "releases" / "074602c"
LARGER = ROOT.parent / "shared" / "released" / "074602c"
ABSENT = pytest.mark.skipif(not LARGER.is_dir(), reason="The released data in ../shared is absent.")
each_release = pytest.mark.parametrize(
    ("folder", "imported"), [pytest.param(OWN, 32, id="own"), pytest.param(LARGER, 485, id="larger", marks=ABSENT)]
)


def records(text):
    return list(map(json.loads, text.splitlines()))


def table(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


def check_whole_and_undo(folder, imported, command, undo_all, scratch):
    def exercises():
        command("export_exercises", "--corpus", "Course", "--format", "jsonl", "--output", scratch / "exercises.jsonl")
        return records((scratch / "exercises.jsonl").read_text("utf-8"))

    def verdicts():
        command("export_labels", "--corpus", "Course", "--output", scratch / "labels.csv")
        return table(scratch / "labels.csv")

    assert exercises() == records((folder / "exercises.jsonl").read_text("utf-8"))
    assert verdicts() == table(folder / "labels.csv")
    undo_all()
    assert (len(exercises()), verdicts()) == (imported, [])
    if folder == OWN:
        assert exercises() == records((folder / "imported.jsonl").read_text("utf-8"))


@each_release
def test_its_database_opens_exports_and_is_undone(folder, imported, tmp_path):
    (tmp_path / "dittograph.sqlite3").write_bytes(gzip.decompress((folder / "dittograph.sqlite3.gz").read_bytes()))
    command, script = Server(tmp_path).command, "from tests.dittograph.releases.undo import *; undo_everything()"
    sections = json.loads(command("report", "--corpus", "Course", "--json"))["sections"]
    assert max(section["max"] for section in sections) > 0.5
    check_whole_and_undo(folder, imported, command, lambda: command("shell", "--command", script), tmp_path)


@each_release
def test_its_backup_restores_exports_and_is_undone(folder, imported, transactional_db, tmp_path):
    restore(folder / "course.backup")
    check_whole_and_undo(folder, imported, call_command, undo_everything, tmp_path)
    assert not Kept.standing().exists() and not Consensus.objects.exists()
    assert not Evidence.objects.filter(stands=True).exists()
    assert not AcceptedContradiction.objects.filter(withdrawn=False).exists()


def test_its_decisions_still_hold(transactional_db, client_of):
    restore(OWN / "course.backup")
    jobs.execute(Run.objects.get(state="queued"))
    corpus = Action.objects.first().corpus
    member = corpus.members.get()
    assert (is_measured(corpus), corpus.overlap) == (True, 50)
    assert Consensus.objects.values_list("label", "direction").get(a=1, b=2) == ("redundant", "b")
    # The four were kept together, and two of them judged afterwards.
    assert (pair(9, 10).state, pair(9, 11).state) == ("confirmed", "kept")
    # Of the two contradictions, one was let stand.
    assert client_of(member.user).get(f"/api/corpora/{corpus.pk}/settle/contradictions/").json()["count"] == 1
    undone_move = corpus.actions.get(is_undoing=True, original__kind="move")
    assert undone_move.undoes == undone_move.original
    assert undo(corpus.actions.get(is_undoing=False, original__kind="keep"), member).summary.startswith("Undid: Kept")
    assert pair(9, 11).state == "confirmed"
