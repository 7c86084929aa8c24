"""People work on while a large import and its analysis are under way."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.sites import REVIEWERS, STAGES, at_stage
from tests.faults.working import bank, judge, saved_verdicts
from tests.serving import until

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("mode", ["embedded", "team"])]

VERDICTS, LARGE = 2000, 40_000


def test_twenty_reviewers_lose_and_double_no_verdict(new_site, mode):
    site = new_site(mode).open()
    site.bring_in(bank(200, "first"), "first.jsonl")
    upload = site.upload(bank(LARGE, "large"))
    imported = threading.Event()

    def review(first):
        for number in range(first, VERDICTS, REVIEWERS):
            # However quick the reviewers are, half of their work falls after the import.
            if number >= VERDICTS // 2:
                imported.wait(600)
            yield judge(site, site.reviewers[first], number)

    site.ask("POST", f"{upload}apply/", json={})
    with ThreadPoolExecutor(REVIEWERS) as pool:
        shares = pool.map(list, map(review, range(REVIEWERS)))
        until(lambda: not site.count("corpus_import WHERE state IN ('queued', 'running')"), seconds=600)
        during_import = site.count("review_verdict")
        imported.set()
        until(lambda: not site.count("similarity_run WHERE state IN ('queued', 'running')"), seconds=900, pause=0.5)
        during_analysis = site.count("review_verdict") - during_import
        answers = [answer for share in shares for answer in share]
    site.settle()
    waits = sorted(answer.elapsed.total_seconds() for answer in answers)
    print(f"{during_import} in the import, {during_analysis} in the analysis; waits: {waits[1000]=} {waits[-1]=}")

    assert during_import and during_analysis
    assert {answer.status_code for answer in answers} == {201}
    assert saved_verdicts(site) == list(range(VERDICTS))
    assert site.count("review_action WHERE kind = 'verdict'") == VERDICTS
    assert sum(each["size"] for each in site.figures().values()) == 200 + LARGE
    assert site.failures() == [] and "Traceback" not in site.log.read_text()


def test_a_result_is_never_current_for_a_text_that_was_edited_during_its_run(new_site, mode):
    site = new_site(mode).open()
    site.bring_in(bank(1200, "first"))
    for section, stage in enumerate(STAGES, 1):
        two = site.rows(f"SELECT id, revision_id FROM corpus_exercise WHERE section_id = {section} LIMIT 2")
        assert site.ask("GET", f"/results/{section}/")["maximum"] < 0.999
        run = f"similarity_run WHERE id = {site.ask('POST', '/runs/', json={'full': True})['id']}"
        reached = f"{run} AND ({at_stage(stage)} OR finished > created)"
        until(lambda reached=reached: site.count(reached), pause=0.01)
        for pk, revision in two:
            rewritten = {"text": "Das Paket kommt von [meinem] Onkel.", "revision": revision}
            site.ask("POST", f"/exercises/{pk}/", json=rewritten)

        def current(section=section):
            result = site.ask("GET", f"/results/{section}/")
            return result["is_current"] and result

        assert until(current)["maximum"] > 0.999
        site.settle()
        duplicates = site.ask("GET", f"/findings/?finding=duplicate&section={section}")["results"]
        assert any({pk for pk, _ in two} <= {each["id"] for each in found["exercises"]} for found in duplicates)
