import resource
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
import zstandard
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection

from accounts import members
from accounts.models import Token
from corpus import jobs
from corpus.errors import Refused
from corpus.models import Corpus, Role
from dittograph.backup import save, tables
from dittograph.backup.restore import restore
from review.decisions.keeps import keep_all
from review.models import Verdict
from review.setup.corpus_settings import configure
from similarity.models import Pair, Run
from tests.dittograph.running import query, run
from tests.review.triage.steps import say, take_back
from tests.similarity.helpers import stored_pairs

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def backup(corpus, owner, dative, tmp_path):
    a, b = dative[:2]
    texts = {"a": a, "b": b, "revision_a": a.revision, "revision_b": b.revision, "rule": corpus.rule}
    reason = 'Nur „Zug“ \\ "Bus"\n\t🚌'
    corpus.verdicts.create(reviewer=owner, label="redundant", reason=reason, score=0.1 + 0.2, **texts)
    configure(corpus.members.get(), overlap=50, blind=False)
    members.invite(corpus.members.get(), Role.EDITOR)
    Token.issue(user=owner, name="Nightly import", last_used="2027-01-31")
    call_command("backup", tmp_path / "saved")
    return tmp_path / "saved"


def everything():
    models = [model for model in tables.kept(apps.get_models()) if model is not Run]
    return {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in models}


def empty_the_database():
    call_command("flush", interactive=False)


def test_work_moves_to_sqlite_and_back_unchanged_and_scores_as_before(backup, tmp_path):
    before, scores = everything(), set(Pair.objects.values_list("a", "b", "score"))
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "exercises: 6, verdicts: 1" in run(tmp_path / "laptop", "restore", backup)
    run(tmp_path / "laptop", "backup", tmp_path / "again")
    empty_the_database()

    restore(tmp_path / "again")
    assert everything() == before
    jobs.execute(Run.objects.get(state="queued"))
    assert set(Pair.objects.values_list("a", "b", "score")) == scores
    assert Corpus.start("Next", User.objects.create_user("editor").pk).pk > before["corpus.Corpus"][0]["id"]


def test_a_verdict_after_a_restore_reopens_a_pair_that_was_kept_before_it(corpus, owner, dative, tmp_path):
    a, b = dative[:2]
    verdict = say(owner, *dative[3:5], "distinct")
    keep_all(corpus, owner, [a, b])
    take_back(verdict)
    call_command("backup", tmp_path / "saved")
    empty_the_database()

    restore(tmp_path / "saved")
    jobs.execute(Run.objects.get(state="queued"))
    pair = stored_pairs().filter(a=a, b=b)
    assert pair.get().state == "kept"
    say(owner, a, b, "redundant")
    assert pair.get().state == "confirmed"


def test_only_results_and_passing_state_are_left_out():
    left_out = {model._meta.label for model in apps.get_models() if tables.is_left_out(model)}
    assert left_out - tables.LEFT_OUT == {
        "auth.Permission",
        "corpus.ExportPiece",
        "similarity.Arrays",
        "similarity.SectionResult",
        "similarity.CrossResult",
        "similarity.Pair",
        "similarity.Family",
        "similarity.Finding",
        "similarity.Joining",
        "similarity.CorpusFamily",
        "similarity.Branch",
    }


def test_a_backup_is_one_snapshot_and_holds_no_writer_up(backup, owner, monkeypatch):
    def start_a_corpus():
        Corpus.start("Meanwhile", owner.pk)
        connection.close()

    def encoder(field, encoder=tables.encoder):
        if field.primary_key:
            with ThreadPoolExecutor() as pool:
                pool.submit(start_a_corpus).result()
        return encoder(field)

    monkeypatch.setattr(tables, "encoder", encoder)
    counts = save.save(backup)
    assert counts["corpus.Corpus"] == counts["corpus.Member"] == 1 < Corpus.objects.count()


def test_a_restore_overwrites_nothing(backup):
    before = everything()
    with pytest.raises(Refused, match="never overwrites"):
        restore(backup)
    assert everything() == before


def rewritten(change):
    return lambda data: zstandard.compress(change(zstandard.decompress(data, 2**26)))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"Wir fahren mit dem Zug.", "not a file that"),
        (lambda data: data[:-20], "damaged"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "damaged"),
        (rewritten(lambda text: text.rpartition(b'{"end"')[0]), "cut short"),
        (rewritten(lambda text: text.replace(b'"version":1', b'"version":2', 1)), "Install that version"),
        (rewritten(lambda text: text.replace(b"0001_initial", b"9999_next", 1)), "newer Dittograph"),
    ],
    ids=["other file", "cut", "checksum", "no end", "newer format", "newer tables"],
)
def test_a_bad_backup_restores_nothing(backup, damage, message):
    empty_the_database()
    backup.write_bytes(damage(backup.read_bytes()))
    with pytest.raises(Refused, match=message):
        restore(backup)
    assert not User.objects.exists() and not Verdict.objects.exists()


def test_a_backup_of_older_tables_is_migrated_on(backup, tmp_path):
    run(tmp_path / "old", "restore", backup)
    run(tmp_path / "old", "migrate", "auth", "0011", "--skip-checks")
    run(tmp_path / "old", "backup", backup, "--overwrite")
    assert "0011" in query(tmp_path / "old/dittograph.sqlite3", "SELECT max(name) FROM django_migrations")[0][0]
    empty_the_database()
    restore(backup)
    call_command("migrate", check_unapplied=True, skip_checks=True)
    assert Verdict.objects.get().reviewer.username == "owner"


def test_a_backup_that_fails_leaves_the_earlier_one(backup, tmp_path):
    laptop, earlier = tmp_path / "laptop", backup.read_bytes()
    assert "is empty" in run(laptop, "backup", backup, "--overwrite", status=2)
    run(laptop, "restore", backup)
    assert "--overwrite" in run(laptop, "backup", backup, status=2)
    assert "is no backup" in run(laptop, "backup", laptop / "dittograph.sqlite3", "--overwrite", status=2)

    def leave_no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    assert "disk is full" in run(laptop, "backup", backup, "--overwrite", status=2, preexec_fn=leave_no_room)
    assert backup.read_bytes() == earlier
    assert sorted(path.name for path in tmp_path.iterdir()) == ["laptop", "saved"]
