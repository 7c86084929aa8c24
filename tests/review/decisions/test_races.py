"""People at work in the same moment, each on a connection of their own. CI runs these on PostgreSQL too."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection

from corpus import jobs
from corpus.errors import Refused
from corpus.models import Exercise
from review.decisions import settlements, verdicts
from review.decisions.history import acting, undo
from review.decisions.verdicts import Judgement
from review.models import Consensus, Verdict
from similarity.runs import queue_run
from tests.factories import DATIVE, add_section
from tests.review.decisions.steps import retire
from tests.review.labelling.banks import say


def refusal(call, *arguments):
    try:
        call(*arguments)
    except Refused as refused:
        return str(refused)
    return ""


def test_of_two_editors_who_each_retire_one_for_the_other_the_second_is_refused(at_once, exercises, editor, owner):
    for a, b in zip(exercises[::2], exercises[1::2], strict=True):
        first, second = sorted(
            at_once(lambda a=a, b=b: refusal(retire, editor, a, b), lambda a=a, b=b: refusal(retire, owner, b, a))
        )
        assert (first, "in the meantime" in second) == ("", True)
    assert Exercise.objects.active().count() == 3


def test_of_two_editors_who_each_retire_a_twin_outright_the_second_is_warned(at_once, corpus, editor, owner):
    a, b = add_section(corpus, "Dativ", [DATIVE[0]] * 2)
    actions = at_once(lambda: retire(editor, a), lambda: retire(owner, b))
    assert [bool(action.warning) for action in sorted(actions, key=lambda action: action.pk)] == [False, True]


@pytest.mark.django_db(transaction=True)
def test_a_settlement_that_waited_behind_a_verdict_is_refused(corpus, exercises, reviewer, second, owner, monkeypatch):
    a, b = exercises[:2]
    say(reviewer, a, b, "unsure")
    last_seen, is_about_to_lock = Verdict.objects.get().pk, Event()

    def signal_then_act(*arguments):
        is_about_to_lock.set()
        return acting(*arguments)

    def settle():
        try:
            return refusal(settlements.settle, owner.memberships.get(), Judgement(a, b, "distinct"), (), last_seen)
        finally:
            connection.close()

    monkeypatch.setattr(verdicts, "acting", signal_then_act)
    with ThreadPoolExecutor(1) as pool, acting(corpus, second, "verdict") as edit:
        verdicts.save(edit, verdicts.prepare(corpus, second, [Judgement(a, b, "redundant")]))
        settled = pool.submit(settle)
        assert is_about_to_lock.wait(30)
    assert "A colleague has judged" in settled.result()
    assert Consensus.objects.get().label == "unsure"


def test_quick_undos_during_runs_all_succeed(at_once, corpus, dative, editor, member):
    def undo_and_redo():
        action = retire(editor, dative[0], dative[1])
        for _ in range(21):
            action = undo(action, member)

    def analyse():
        for _ in range(4):
            jobs.execute(queue_run(corpus, full=True))

    at_once(undo_and_redo, analyse)
    assert not corpus.runs.filter(state="failed").exists()
    assert Exercise.objects.active().count() == len(dative)
