"""What holds after every action, whichever way it comes."""

import pytest

from corpus.errors import Refused
from corpus.models import Exercise
from review.decisions import locks
from review.decisions.history import acting, undo
from review.editing.moves import move
from tests.factories import add_section
from tests.review.decisions.steps import add, fresh, restore, retire
from tests.review.transfer.banks import DATIVE, MODALS, NEW, Bank, rows


def order(section):
    positions = dict(section.exercises.order_by("position").values_list("pk", "position"))
    assert len(set(positions.values())) == len(positions)
    return list(positions)


def test_nothing_is_retired_for_a_keeper_that_has_gone(exercises, editor):
    a, b = exercises[:2]
    retire(editor, a, b)
    with pytest.raises(Refused, match="in the meantime"):
        retire(editor, b, a)


def test_the_newest_action_can_be_undone_though_its_keeper_has_gone(exercises, editor, member):
    a, b = exercises[:2]
    retire(editor, a, b)
    retire(editor, b)
    undo(restore(editor, a), member)
    assert [(one.state, one.kept_instead_id) for one in fresh(a, b)] == [("retired", b.pk), ("retired", None)]


def test_an_import_is_not_redone_into_a_section_that_is_gone(corpus, editor, member):
    bank = Bank(corpus, editor)
    first = bank.load(rows(DATIVE, section="Dativ")).action
    second = bank.load(rows([NEW], ids=False, section="Dativ"), "more.jsonl").action
    undone = [undo(action, member) for action in (second, first)]
    with pytest.raises(Refused, match="“Dativ” no longer exists"):
        undo(undone[0], member)
    assert not Exercise.objects.exists()
    for action in reversed(undone):
        undo(action, member)
    assert bank.lines == [*DATIVE, NEW]


@pytest.mark.parametrize("change", [{"state": "retired"}, {"position": 99}])
def test_no_action_gets_past_a_lock(corpus, exercises, editor, change):
    locks.lock(corpus, editor, exercises[:1], True)
    with pytest.raises(Refused, match="is locked"), acting(corpus, editor, "import") as edit:
        edit.set(Exercise, [exercises[0].pk], **change)


def test_undoing_an_earlier_restore_does_not_retire_a_locked_exercise(corpus, exercises, editor, member):
    retire(editor, exercises[0])
    restored = restore(editor, exercises[0])
    locks.lock(corpus, editor, exercises[:1], True)
    with pytest.raises(Refused, match="is locked"):
        undo(restored, member)


@pytest.mark.parametrize("elsewhere", [False, True])
def test_undoing_an_earlier_move_does_not_move_a_locked_exercise(corpus, exercises, editor, member, elsewhere):
    section = add_section(corpus, "Modalverben", MODALS)[0].section if elsewhere else exercises[0].section
    moved = move(corpus, editor, exercises[:1], section, 3)
    locks.lock(corpus, editor, exercises[:1], True)
    with pytest.raises(Refused, match="is locked"):
        undo(moved, member)
    assert order(section)[2] == exercises[0].pk


def test_an_exercise_that_moves_back_comes_before_those_added_since(corpus, exercises, editor, member):
    home, other = exercises[0].section, add_section(corpus, "Modalverben", MODALS)[0].section
    moved = move(corpus, editor, exercises[-1:], other, None)
    added = [add(editor, home, line)[1] for line in (NEW, "Er hilft [seinem] Bruder beim Umzug.")]
    undone = undo(moved, member)
    assert order(home) == [one.pk for one in (*exercises, *added)]
    undo(undone, member)
    assert order(home) == [one.pk for one in (*exercises[:-1], *added)]


def test_only_an_action_counts_as_a_change_to_the_corpus(corpus, dative, reviewer, desk_of):
    def changed():
        corpus.refresh_from_db()
        return corpus.changed

    before, desk = changed(), desk_of(reviewer)
    turn, *_ = desk.deal()
    assert changed() == before
    desk.answer(turn)
    assert changed() > before
