from pathlib import Path

import pytest

import dittograph
from tests.dittograph.scanner.banks import CHESS, SEA, SOUP, TRAIN, TRAIN_MOVED, TRAIN_WRONG, bank, records


def kinds(found):
    return [each.kind for each in found]


def test_records_and_their_file_give_the_same_findings():
    lines = TRAIN, SOUP, TRAIN, TRAIN_MOVED
    from_records, from_file = dittograph.scan(iter(records(*lines))), dittograph.scan(Path(bank("bank.jsonl", *lines)))
    assert kinds(from_records.findings) == ["duplicate", "reuse"]
    assert [each.fingerprint for each in from_records.findings] == [each.fingerprint for each in from_file.findings]
    assert [(each.id, each.text) for each in from_records.retire] == [("item 3", TRAIN)]
    assert not from_records.passed and kinds(from_records.failures) == ["duplicate"]


def test_drafts_are_held_against_a_bank_and_not_against_each_other():
    result = dittograph.scan(records(TRAIN_WRONG, SEA, SEA), against=records(TRAIN, SOUP, SOUP))
    (conflict,) = result.findings
    assert conflict.kind == "conflict" and {each.in_bank for each in conflict.exercises} == {True, False}
    assert len({each.id for each in conflict.exercises}) == 2


def test_a_list_may_mix_lines_records_and_paths():
    result = dittograph.scan([TRAIN, *records(TRAIN), bank("bank [2].jsonl", TRAIN)])
    assert [len(each.exercises) for each in result.findings] == [3]


def test_nothing_and_an_empty_bank_have_no_findings():
    assert dittograph.scan([]).passed
    assert dittograph.scan(records(SEA, SEA), against=[]).passed


def test_a_bank_answers_for_one_draft_after_another():
    held = dittograph.Bank(bank("bank.jsonl", TRAIN, SOUP, prefix="dat-"))
    assert [(each.kind, each.exercise.id) for each in held.check(TRAIN)] == [("duplicate", "dat-1")]
    assert kinds(held.check({"text": "Wir fahren mit ___ Zug nach Hamburg.", "answers": ["den"]})) == ["conflict"]
    assert held.check(CHESS) == []
    added = held.add(CHESS)
    assert [each.exercise for each in held.check(CHESS)] == [added] and len(held) == 3


def test_a_draft_that_names_no_language_is_tried_in_each_of_the_banks():
    english = "We waited for [an] hour in the rain."
    held = dittograph.Bank([*records(TRAIN, SOUP), *records(english, language="en")])
    assert kinds(held.check(english)) == kinds(held.check(SOUP)) == ["duplicate"]


def test_an_empty_bank_can_grow():
    held = dittograph.Bank()
    assert held.check(TRAIN) == []
    held.add(TRAIN)
    assert kinds(held.check(TRAIN)) == kinds(held.check(records(TRAIN)[0])) == ["duplicate"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: dittograph.scan("missing.csv"), "missing.csv"),
        (lambda: dittograph.scan([*records(TRAIN), {"text": "Das ___ gut."}]), "item 2"),
        (lambda: dittograph.scan([{"text": TRAIN, "note": object()}]), "JSON"),
        (lambda: dittograph.Bank().check("Das ___ gut."), "answer"),
    ],
)
def test_what_cannot_be_read_raises_bad_input(call, message):
    with pytest.raises(dittograph.BadInput, match=message):
        call()


def test_a_protected_column_is_never_silently_passed_over():
    twins = [{"text": TRAIN, "stage": stage} for stage in "12"]
    assert [len(dittograph.scan(twins, protect=named).retire) for named in ((), ["stage"], "stage")] == [1, 0, 0]
    with pytest.raises(dittograph.BadInput, match="“stgae”"):
        dittograph.scan(twins, protect=["stgae"])
