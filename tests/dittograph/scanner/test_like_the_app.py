import json

import pytest

from review.decisions import duplicates, queue
from tests.factories import find
from tests.review.transfer.banks import Bank
from tests.serving import DEMO, ROOT

REAL = ["de-deutsch-lernen", "de-telc-cloze", "en-svamp", "en-trivia", "es-nexo-mixed", "ja-jlpt"]


@pytest.mark.parametrize("name", ["demo", *REAL])
def test_scan_and_the_app_find_and_would_retire_the_same(scan, corpus, owner, name):
    path = DEMO if name == "demo" else ROOT.parent / "shared" / "banks" / f"{name}.jsonl"
    if not path.exists():
        pytest.skip(f"The real bank {name} is not there")
    Bank(corpus, owner).load(path.read_bytes(), path.name)
    find(corpus)
    entries = list(queue.waiting(corpus))
    members = queue.exercises_of(corpus, entries)
    in_app = [(each.kind, [one.public_id for one in members[each.pk]], each.reason) for each in entries]

    scanned = json.loads(scan(path, "--json").out)["findings"]
    assert scanned or name != "demo"
    assert sorted(in_app) == sorted((each["finding"], each["exercises"], each["reason"]) for each in scanned)
    going = {each.loser.public_id for each in duplicates.sure(corpus).going}
    assert going == {id for each in scanned for id in each["retire"]}
