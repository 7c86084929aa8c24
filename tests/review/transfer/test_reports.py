import pytest

from review.transfer import reports
from tests.review.transfer.banks import DATIVE, MODALS, NEW, rows


@pytest.fixture
def course(bank):
    bank.load_all([("dativ.jsonl", rows(DATIVE, section="Dativ")), ("modal.jsonl", rows(MODALS, section="Modal"))])
    return bank


@pytest.mark.parametrize(
    ("change", "kind"),
    [
        (lambda bank: bank.retire(DATIVE[0], keeper=MODALS[0]), "retired"),
        (lambda bank: bank.edit(DATIVE[1], NEW), "edited"),
        (lambda bank: bank.reorder(DATIVE[::-1]), "reordered"),
        (lambda bank: bank.change(bank.write(NEW), position=7), "added"),
        (lambda bank: bank.change(bank.find(DATIVE[0]), section_id=bank.find(MODALS[0]).section_id), "moved"),
        (lambda bank: bank.change(bank.corpus.sections.last(), title="Können"), "section renamed"),
    ],
)
def test_the_change_list_follows_each_change(course, change, kind):
    assert reports.changes(course.corpus, None) == []
    change(course)
    assert {each.change for each in reports.changes(course.corpus, None)} == {kind}


def test_losses_follow_a_new_version_of_a_file_that_changes_no_exercise(course):
    assert reports.losses(course.corpus, "own", None) == []
    assert course.load(rows(DATIVE[:3], section="Dativ"), "dativ.jsonl").action is None
    (loss,) = reports.losses(course.corpus, "own", None)
    assert "The latest dativ.jsonl lacked" in loss.text
