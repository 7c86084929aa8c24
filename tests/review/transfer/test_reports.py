import pytest

from corpus import exporting
from corpus.importing.snapshot import load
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
def test_the_change_list_follows_each_change_as_if_every_exercise_were_read(course, change, kind):
    assert reports.changes(course.corpus, None) == []
    change(course)
    found = reports.changes(course.corpus, None)
    assert found == exporting.changes(load(course.corpus))
    assert found[0].change == kind


@pytest.mark.parametrize("format", ["csv", "jsonl", "anki"])
def test_losses_follow_each_change_as_if_every_exercise_were_read(course, format):
    def both():
        found = reports.losses(course.corpus, format, None)
        assert found == exporting.losses(load(course.corpus), format)
        return " ".join(found)

    assert "points" not in both()
    course.load(rows([NEW], section="Post", points=3), "post.jsonl")
    assert ("points" in both()) == (format != "jsonl")
    course.change(course.find(DATIVE[1]), source_id="1")
    assert "Ids must be unique" in both()
