import pytest

from review.decisions.history import undo
from review.setup.corpus_settings import configure
from tests.review.transfer.banks import Bank, rows


def course(*sizes):
    lines = {
        f"Lektion {at}": [f"Zug {at}{n} fährt mit [dem] Gast." for n in range(size)] for at, size in enumerate(sizes)
    }
    return [row for title, some in lines.items() for row in rows(some, ids=False, section=title)]


@pytest.mark.parametrize(("sizes", "target"), [((10, 10, 6), 10), ((1, 2, 1), 5), ((30, 40, 8), 25), ((6, 6), 25)])
def test_the_first_import_lowers_the_target_to_the_size_of_the_middle_section(corpus, owner, sizes, target):
    Bank(corpus, owner).load(course(*sizes))
    corpus.refresh_from_db()
    assert corpus.target_size == target


def test_a_later_import_leaves_the_target_unless_the_first_was_undone(corpus, owner):
    bank = Bank(corpus, owner)
    undo(bank.load(course(6, 6, 6)).action, corpus.members.get(user=owner))
    bank.load(course(8, 8, 8), "right.jsonl")
    bank.load(course(12, 12, 12, 12), "more.jsonl")
    corpus.refresh_from_db()
    assert corpus.target_size == 8


def test_a_target_that_the_owner_set_stays(corpus, owner):
    configure(corpus.members.get(user=owner), target_size=20)
    Bank(corpus, owner).load(course(6, 6, 6))
    corpus.refresh_from_db()
    assert corpus.target_size == 20
