"""Which verdicts count, seen from each place that asks."""

from review.decisions import keeps
from review.decisions.history import undo
from review.decisions.retirements import Care, plan
from review.models import Consensus
from tests.review.labelling.banks import rewrite, say
from tests.similarity.helpers import pair


def test_a_settlement_overrules_a_direction(corpus, exercises, reviewer, owner):
    def going():
        return [each.loser for pair in ((a, b), (b, a)) for each in plan(corpus, [pair], Care.DEFAULT).going]

    a, b = exercises[:2]
    say(reviewer, a, b, "redundant", direction="a")
    assert going() == [a]
    say(owner, a, b, "redundant", direction="b", origin="settling")
    assert going() == [b]


def test_opposite_directions_leave_the_choice_open(exercises, reviewer, second):
    say(reviewer, *exercises[:2], "redundant", direction="a")
    say(second, *exercises[:2], "redundant", direction="b")
    assert Consensus.objects.values_list("label", "direction").get() == ("redundant", "")


def test_a_kept_pair_is_kept_again_when_the_verdict_that_reopened_it_is_undone(
    corpus, dative, reviewer, editor, member
):
    a, b = dative[:2]
    say(reviewer, a, b, "redundant")
    keeps.keep_all(corpus, editor, [a, b])
    reopened = say(editor, a, b, "duplicate")
    assert pair(a, b).state == "confirmed"
    undo(reopened, member)
    assert pair(a, b).state == "kept"


def test_it_is_the_settlement_that_gets_confirmed_after_a_rewrite(corpus, exercises, reviewer, second, owner, desk_of):
    a, b = exercises[:2]
    say(reviewer, a, b, "redundant")
    say(second, a, b, "related")
    say(owner, a, b, "distinct", origin="settling")
    rewrite(b, "Wir fahren mit [dem] Bus nach Bremen.", owner)
    desk = desk_of(reviewer)
    (turn,) = desk.deal(mode="stale")
    assert turn["earlier"]["label"] == "distinct"
    desk.answer(turn, "distinct")
    assert Consensus.standing(corpus.pk).get().label == "distinct"
    assert [desk_of(user).listed("stale") for user in (reviewer, second, owner)] == [[], [], []]
    assert desk_of(owner).listed("labels", status="stale") == []


def test_the_pair_page_marks_an_overruled_verdict(corpus, exercises, reviewer, owner, desk_of):
    a, b = exercises[:2]
    say(reviewer, a, b, "redundant")
    say(owner, a, b, "distinct", origin="settling")
    desk = desk_of(owner)
    assert desk.client.get(desk.url("pair", a.pk, b.pk)).text.count(">overruled<") == 1
