import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from corpus import jobs
from corpus.errors import Refused
from corpus.importing import staging
from corpus.importing.choices import Choices
from corpus.models import Exercise, Revision, Section, Staging
from review.decisions import imports
from review.decisions.history import undo
from review.transfer.demo import load_demo
from tests.review.transfer.banks import DATIVE, MODALS, NEW, reworded, rows

OURS, THEIRS = (DATIVE[0].replace("Hamburg", town) for town in ("Kiel", "Bremen"))


def load_while(bank, file, meanwhile, **choices):
    """Import a file, and let something else happen once its first rows are staged."""
    waiting = [meanwhile]

    def progress(step, done, total):
        if done and waiting:
            waiting.pop()()

    choices = Choices(**choices)
    files = bank.read([("bank.jsonl", file)], choices)
    return imports.import_files(bank.corpus, bank.user, files, choices, progress=progress)


def stored():
    return Section.everything.count(), Exercise.everything.count(), Revision.objects.count(), Staging.objects.count()


def test_an_import_queues_the_analysis_of_the_sections_that_it_changed(bank):
    bank.load(rows(DATIVE))
    bank.load(rows(MODALS), "modals.jsonl")
    before = [section.version for section in bank.corpus.sections.all()]
    bank.corpus.runs.all().delete()
    bank.load(rows([*DATIVE, NEW]))
    assert [section.version for section in bank.corpus.sections.all()] == [before[0] + 1, before[1]]
    assert bank.corpus.runs.count() == 1


def test_an_import_can_be_undone_and_redone(bank):
    member, first = bank.corpus.members.get(), rows(DATIVE, section="Dativ")
    bank.load(first)
    before = bank.export()
    added = [row | {"id": f"m{row['id']}"} for row in rows(MODALS, section="Modalverben")]
    second = [first[2], reworded(first[0], OURS), first[1] | {"section": "Modalverben"}, *added]
    action = bank.load(second, retire_missing=True).action
    after = bank.export()
    action.refresh_from_db()
    undone = undo(action, member)
    assert (bank.export(), list(bank.sections)) == (before, ["Dativ"])
    undo(undone, member)
    assert bank.export() == after != before


def test_a_file_can_be_imported_again_after_its_import_was_undone(bank):
    undo(bank.load(rows(DATIVE)).action, bank.corpus.members.get())
    assert bank.sections == {}
    bank.load(rows(DATIVE))
    assert bank.sections == {"bank": DATIVE}


@pytest.mark.parametrize("name", ["bank.jsonl", "renamed.jsonl"])
@pytest.mark.parametrize("ids", [True, False])
def test_an_import_is_not_redone_over_a_second_import_of_its_rows(bank, name, ids):
    member, file = bank.corpus.members.get(), rows(DATIVE, ids, section="Dativ")
    bank.corpus.sections.create(title="Dativ", imported_title="Dativ")
    first_undone = undo(bank.load(file).action, member)
    second = bank.load(file, name).action
    with pytest.raises(Refused, match="in again"):
        undo(first_undone, member)
    second_undone = undo(second, member)
    undo(first_undone, member)
    with pytest.raises(Refused, match="in again"):
        undo(second_undone, member)
    assert bank.sections == {"Dativ": DATIVE}


def test_an_import_is_redone_beside_another_file_but_not_beside_a_section_of_its_title(bank):
    member = bank.corpus.members.get()
    undone = undo(bank.load(rows(DATIVE, section="Dativ")).action, member)
    bank.load(rows([*MODALS, DATIVE[0]], section="Dativ"), "modals.jsonl")
    with pytest.raises(Refused, match="another section called “Dativ”"):
        undo(undone, member)
    bank.change(bank.corpus.sections.get(), title="Modalverben")
    undo(undone, member)
    assert bank.sections == {"Dativ": DATIVE, "Modalverben": [*MODALS, DATIVE[0]]}


def test_bad_rows_are_all_named_and_stop_the_import_unless_they_are_skipped(bank):
    file = [{"text": "Hier fehlt die ___."}, *rows(DATIVE), {"answers": ["dem"]}]
    with pytest.raises(Refused, match=r"2 bad rows:\nbank.jsonl, line 1: .*\nbank.jsonl, line 6: "):
        bank.load(file)
    assert stored() == (0, 0, 0, 0)
    bank.load(file, skip_bad_rows=True)
    assert bank.lines == DATIVE


def test_one_unreadable_file_stops_the_others(bank):
    with pytest.raises(Refused, match="scan.pdf: .*\nempty.csv: "):
        bank.load_all([("bank.jsonl", rows(DATIVE)), ("scan.pdf", b"%PDF-1.7"), ("empty.csv", b"")])
    assert bank.lines == []


def test_staged_rows_are_hidden_and_go_when_the_import_fails(bank):
    bank.load(rows(DATIVE[:3]))
    before = stored()

    def look_and_fail():
        assert Exercise.everything.count() > 3
        assert bank.sections == {"bank": DATIVE[:3]}
        raise MemoryError

    with pytest.raises(MemoryError):
        load_while(bank, [*rows(DATIVE[:3]), rows(DATIVE, section="Neu")[3]], look_and_fail)
    assert stored() == before


def test_a_staged_revision_is_not_in_its_exercises_past(bank):
    bank.load(rows(DATIVE))
    exercise, counts = bank.active[0], []
    load_while(bank, rows([OURS, *DATIVE[1:]]), lambda: counts.append(exercise.revisions.count()))
    assert [*counts, exercise.revisions.count()] == [1, 2]
    assert stored() == (1, 4, 5, 0)


def test_an_import_that_another_overtakes_doubles_nothing(bank):
    outcome = load_while(bank, rows(DATIVE), lambda: bank.load(rows(DATIVE)))
    assert (outcome.action, bank.sections, stored()) == (None, {"bank": DATIVE}, (1, 4, 4, 0))


@pytest.mark.django_db(transaction=True)
def test_two_imports_at_once_double_nothing(bank):
    both_staged = threading.Barrier(2, timeout=30)

    def load(_):
        try:
            return load_while(bank, rows(DATIVE), both_staged.wait).action is None
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(load, range(2))) == [False, True]
    assert (bank.lines, stored()) == (DATIVE, (1, 4, 4, 0))


def test_an_edit_made_during_an_import_is_not_overwritten(bank):
    bank.load(rows(DATIVE[:3]))
    outcome = load_while(bank, rows([THEIRS, *DATIVE[1:]]), lambda: bank.edit(DATIVE[0], OURS))
    assert bank.lines == [OURS, *DATIVE[1:]]
    assert len(outcome.plan.conflicts) == 1


def test_an_order_made_during_an_import_is_not_overwritten(bank):
    bank.load(rows(DATIVE[:3]))
    load_while(bank, rows(DATIVE)[::-1], lambda: bank.reorder([DATIVE[1], DATIVE[0], DATIVE[2]]))
    assert bank.lines == [DATIVE[1], DATIVE[0], DATIVE[2], DATIVE[3]]


def test_taking_all_of_the_files_does_not_reach_an_edit_made_during_the_import(bank):
    bank.load(rows(DATIVE))
    with pytest.raises(imports.Overtaken):
        load_while(bank, rows([THEIRS, *DATIVE[1:]]), lambda: bank.edit(DATIVE[0], OURS), take_file=["*"])
    assert bank.lines[0] == OURS


def test_an_attempt_whose_rows_were_cleared_cannot_be_published(bank, monkeypatch):
    monkeypatch.setattr(staging, "BATCH", 2)

    def take_for_dead():
        Staging.objects.update(claim="")
        assert jobs.execute(Staging.objects.get())

    with pytest.raises(Refused, match="stood still"):
        load_while(bank, rows(DATIVE), take_for_dead)
    assert stored() == (0, 0, 0, 0)


def test_the_demo_is_imported_once(owner):
    demo = load_demo(owner)
    assert load_demo(owner) == demo
    assert (demo.name, demo.actions.count()) == ("Demo course (model-written)", 1)
    assert demo.exercises.active().count() >= 300
