import pytest

from review.decisions.history import undo
from review.models import Action, Consensus
from tests.review.labelling.banks import keys, rewrite, say


@pytest.fixture
def disputed(dative, reviewer, second):
    say(reviewer, *dative[:2], "redundant", "Gleicher Rahmen")
    say(second, *dative[:2], "related", "Anderes Nomen")
    return dative[:2]


def test_disagreements_and_doubts_are_dealt_with_their_reasons(disputed, dative, reviewer, second, editor, desk_of):
    say(reviewer, *dative[1:3], "unsure")
    say(reviewer, *dative[3:5], "related")
    say(second, *dative[3:5], "distinct")
    desk = desk_of(editor)
    turns = desk.deal(mode="settling")
    assert keys(turns) == keys(desk.listed("settle")) == [(dative[0].pk, dative[1].pk), (dative[1].pk, dative[2].pk)]
    assert [verdict["reason"] for verdict in turns[0]["verdicts"]] == ["Gleicher Rahmen", "Anderes Nomen"]
    assert desk.answer(turns[0], "unsure").status_code == 409
    for turn in turns:
        desk.answer(turn, "repeat")
    assert (desk.listed("settle"), Consensus.objects.filter(label="repeat").count()) == ([], 2)
    desk.undo(turns[0])
    assert keys(desk.listed("settle")) == keys(turns[:1])


def test_settling_never_overrules_a_verdict_that_was_not_shown(disputed, editor, owner, desk_of):
    (mine,), (theirs,) = (desk_of(user).deal(mode="settling") for user in (editor, owner))
    desk_of(owner).answer(theirs, "distinct")
    assert desk_of(editor).answer(mine, "redundant").status_code == 409
    assert Consensus.objects.get().label == "distinct"


def triangle(user, a, b, c, first="", second=""):
    say(user, a, b, "redundant", direction=first)
    say(user, b, c, "duplicate", direction=second)
    say(user, a, c, "distinct", "Nichts gemeinsam")


def test_a_contradiction_is_shown_until_one_of_its_verdicts_is_changed(dative, reviewer, desk_of):
    a, c, b = dative[:3]
    triangle(reviewer, a, b, c)
    desk = desk_of(reviewer)
    (found,) = desk.listed("contradictions")
    assert [exercise["id"] for exercise in found["exercises"]] == [a.pk, b.pk, c.pk]
    assert "Nichts gemeinsam" in desk.get("contradictions").text
    desk.client.post(desk.url("settle-pair", a.pk, c.pk), {"label": "redundant"})
    assert desk.listed("contradictions") == []


@pytest.mark.parametrize(
    ("first", "second", "count"), [("b", "a", 0), ("a", "b", 0), ("b", "b", 1), ("a", "a", 1), ("", "a", 1)]
)
def test_directions_contradict_only_where_they_form_a_chain(dative, reviewer, desk_of, first, second, count):
    triangle(reviewer, *dative[:3], first, second)
    assert len(desk_of(reviewer).listed("contradictions")) == count


def test_an_upheld_contradiction_stays_away_until_that_is_undone(dative, reviewer, editor, desk_of):
    triangle(reviewer, *dative[:3])
    desk = desk_of(reviewer)
    key = desk.listed("contradictions")[0]["key"]
    for _ in range(2):
        assert desk.post("contradictions", key=key).status_code == 200
    say(editor, dative[0], dative[2], "related")
    assert desk_of(editor).listed("contradictions") == []
    undo(Action.objects.get(kind="uphold"), reviewer.memberships.get())
    assert len(desk.listed("contradictions")) == 1
    rewrite(dative[1], "Er dankt [dem] Fahrer.", editor)
    assert desk.post("contradictions", key=key).status_code == 409
