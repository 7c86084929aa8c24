import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection

from accounts import members
from corpus import jobs
from corpus.models import Corpus, Role
from review.models import Deletion
from review.setup import deletion
from review.setup.corpus_settings import configure
from similarity.runs import queue_run
from tests.factories import DATIVE, add_section, analyse

APPS = ("corpus", "similarity", "review", "accounts")
MODELS = {model for model in apps.get_models() if model._meta.app_label in APPS and not model._meta.proxy}


def row_counts():
    return {model: model._base_manager.count() for model in MODELS}


def worked_on(owner):
    corpus = Corpus.start("Second  course", owner.pk)
    a, b, *_ = add_section(corpus, "Dativ", DATIVE)
    add_section(corpus, "Wiederholung", DATIVE[:2])
    analyse(corpus)
    texts = {"a": a, "b": b, "revision_a": a.revision, "revision_b": b.revision}
    corpus.verdicts.create(reviewer=owner, label="redundant", rule=corpus.rule, **texts)
    corpus.imports.create(user=owner).uploads.create(number=0, data=b"text,answers")
    configure(corpus.members.get(), overlap=50)
    members.invite(corpus.members.get(), Role.VIEWER)
    return corpus


def test_everything_of_the_corpus_goes_and_nothing_of_another(client_of, owner, dative):
    before = row_counts()
    url = f"/corpora/{worked_on(owner).pk}/settings/delete/"
    client_of(owner).post(url, {"name": "Course"})
    assert Corpus.objects.count() == 2
    assert client_of(owner).post(url, {"name": "Second course"}).url == "/"
    assert row_counts() == before
    connection.check_constraints()


def test_a_large_corpus_is_out_of_reach_at_once_and_a_job_removes_it(client_of, owner, dative, monkeypatch):
    monkeypatch.setattr(deletion, "SMALL", 3)
    before, corpus = row_counts(), worked_on(owner)
    url = f"/api/corpora/{corpus.pk}/"
    queue_run(corpus)
    assert [client_of(owner).delete(url).status_code for _ in range(2)] == [204, 404]
    assert corpus.exercises.exists()
    assert not corpus.invitations.exists()
    assert not Corpus.objects.filter(name=corpus.name).exists()
    (job,) = (job for job in jobs.unclaimed() if job.corpus == corpus)
    assert isinstance(job, Deletion)
    assert [jobs.execute(job) for _ in range(2)] == [True, False]
    assert row_counts() == before


def test_every_table_of_ours_goes_with_its_corpus_unless_it_belongs_to_none():
    spared = MODELS - {model for model, _ in deletion._paths_to_corpus()}
    assert {model.__name__ for model in spared} == {"Attempt", "SignInLink", "Token", "Worker"}


@pytest.mark.parametrize("after", range(4))
def test_a_run_whose_corpus_is_deleted_under_it_stops_and_leaves_nothing(transactional_db, client_of, owner, after):
    corpus = worked_on(owner)
    client, reports = client_of(owner), []

    def delete():
        assert client.delete(f"/api/corpora/{corpus.pk}/").status_code == 204
        connection.close()

    def echo(*report):
        if len(reports) == after:
            with ThreadPoolExecutor() as pool:
                pool.submit(delete).result()
        reports.append(report)

    jobs.execute(queue_run(corpus, full=True), echo)
    assert not any(row_counts().values())


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's files are its administrator's.")
def test_the_texts_of_a_deleted_corpus_are_in_none_of_sqlites_files(transactional_db, corpus, dative):
    def files_with_the_text():
        database = Path(connection.settings_dict["NAME"])
        # Another process reads them, since closing a file here would drop SQLite's locks on it.
        search = ["grep", "-lF", dative[0].content.pieces[0], *database.parent.glob(f"{database.name}*")]
        return subprocess.run(search, capture_output=True, check=False).stdout

    analyse(corpus, full=True)
    assert files_with_the_text()
    deletion.delete_corpus(corpus)
    assert not files_with_the_text()
