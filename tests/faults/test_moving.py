"""Backups of a running site, restored on the other database."""

import json
import signal
from collections import defaultdict

import psutil
import pytest
from django.apps import apps

from dittograph.backup.tables import kept
from tests.faults.furnishing import furnish
from tests.faults.sites import at_stage
from tests.faults.working import bank, saved_verdicts, watched
from tests.serving import until

pytestmark = pytest.mark.slow

# Django's own, which are not used, and what only many verdicts or an unfinished job leave.
EMPTY = {
    "auth.group",
    *("corpus.staging", "review.deletion", "review.rescoring", "review.ranking", "similarity.encoding"),
}


def contents(site):
    """As Django reads them, which owes nothing to the backup's own code."""
    labels = [model._meta.label for model in kept(apps.get_models())]
    tables = defaultdict(dict)
    for row in json.loads(site.command("dumpdata", "--all", "--skip-checks", *labels)):
        tables[row["model"]][row["pk"]] = row["fields"]
    assert {label.lower() for label in labels} - tables.keys() <= EMPTY
    # A restore queues one.
    tables["similarity.run"] = {pk: run for pk, run in tables["similarity.run"].items() if run["state"] != "queued"}
    return tables


def move(source, target):
    backup = source.folder / "backup"
    source.command("backup", backup, "--overwrite")
    target.command("restore", backup)
    target.token, target.reviewers = source.token, source.reviewers
    return target


def test_everything_that_people_made_moves_to_postgresql_and_back(new_site):
    laptop = new_site().open()
    furnish(laptop)
    made, shown = contents(laptop), (laptop.figures(), laptop.findings(), laptop.own_files())
    server = move(laptop, new_site("team"))
    assert contents(server) == made
    assert contents(move(server, new_site())) == made

    server.add_worker()
    server.serve()
    server.settle()
    assert (server.figures(), server.findings(), server.own_files()) == shown
    server.ask("POST", "/imports/3/apply/", json={})
    (retiring,) = server.rows("SELECT id FROM review_action WHERE kind = 'retire' ORDER BY id")[-1]
    server.ask("POST", f"/history/{retiring}/undo/")
    assert server.ask("GET", "/exercises/")["count"] == laptop.ask("GET", "/exercises/")["count"] + 41


@pytest.mark.parametrize(
    ("modes", "moment"),
    [
        (("embedded", "team"), "corpus_import WHERE step LIKE 'Storing%' AND done < total"),
        *((("team", "embedded"), f"similarity_run WHERE {at_stage(stage)}") for stage in ("find", "score", "across")),
    ],
    ids=["importing", "finding", "scoring", "searching"],
)
def test_work_that_was_under_way_at_the_backup_completes_where_it_is_restored(new_site, modes, moment):
    source = new_site(modes[0]).open()
    source.bring_in(bank(200, "first"), "first.jsonl")
    upload = source.upload(bank(4000, "second"))
    with watched(source) as seen:
        until(lambda: seen.acknowledged)
        workers = psutil.Process((source.workers or [source.process])[0].pid).children()
        source.ask("POST", f"{upload}apply/", json={})
        until(lambda: source.count(moment), pause=0.005)
        # The job stands still for as long as the backup takes to start.
        for worker in workers:
            worker.send_signal(signal.SIGSTOP)
        before = list(seen.acknowledged)
        target = move(source, new_site(modes[1]))
        source.close()

    assert target.count("corpus_exercise") > 200
    if modes[1] == "team":
        target.add_worker()
    target.serve()
    target.settle()
    assert target.failures() == [] and saved_verdicts(target)[: len(before)] == before
    assert sum(each["size"] for each in target.figures().values()) == target.count("corpus_exercise") == 4200
    assert target.ask("GET", "/runs/")["results"][0]["summary"]["across"] == "complete"
    assert all(target.findings()) and target.own_files()["bank.jsonl"] == bank(4000, "second")
