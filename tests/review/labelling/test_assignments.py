import pytest
from django.db.models import F

from corpus.models import Corpus, Role
from review.decisions.history import undo
from review.labelling import next_pairs
from review.labelling.assignments import HOLD
from review.models import Assignment, Verdict
from tests.factories import DATIVE, add_section, analyse
from tests.review.labelling.banks import keys, rewrite, say
from tests.similarity.helpers import stored_pairs


def open_pairs():
    return set(stored_pairs().filter(state="open").values_list("a_id", "b_id"))


def test_a_lone_reviewer_gets_every_flagged_pair_once(families, reviewer, desk_of):
    flagged, desk = open_pairs(), desk_of(reviewer)
    first = desk.post("deal", count=5).json()
    assert first["left"] + 5 == len(flagged) > 40
    assert sorted(desk.finish()) == sorted(flagged)


def test_every_family_comes_up_before_any_comes_again(families, reviewer, desk_of):
    desk, family = desk_of(reviewer), {exercise.pk: place // 4 for place, exercise in enumerate(families)}
    met = []
    for _ in range(16):
        (turn,) = desk.deal(count=1)
        desk.answer(turn, "related")
        met.append(family[turn["a"]["id"]])
    assert sorted(met[:8]) == sorted(met[8:]) == list(range(8))


def test_exact_copies_are_not_dealt(corpus, reviewer, desk_of):
    add_section(corpus, "Kopien", ["Das [ist] gut."] * 5)
    analyse(corpus)
    assert desk_of(reviewer).post("deal").json() == {"turns": [], "left": 0, "skipped": 0}


@pytest.mark.parametrize(("overlap", "fewest", "most"), [(0, 0, 0), (50, 0.25, 0.75), (100, 1, 1)])
def test_reviewers_at_work_together_share_only_the_overlap(families, reviewer, second, desk_of, overlap, fewest, most):
    Corpus.objects.update(overlap=overlap)
    flagged, desks = open_pairs(), {desk_of(reviewer): [], desk_of(second): []}
    while any(hands := [desk.deal(count=6) for desk in desks]):
        for (desk, done), hand in zip(desks.items(), hands, strict=True):
            done += keys(hand)
            assert all(desk.answer(turn).status_code == 201 for turn in hand)
    one, other = map(set, desks.values())
    assert one | other == flagged
    assert fewest <= len(one & other) / len(flagged) <= most


def test_a_latecomer_gets_the_overlap_and_a_third_reviewer_nothing(families, reviewer, second, join, desk_of):
    Corpus.objects.update(overlap=50)
    everything = desk_of(reviewer).finish()
    assert set() < set(desk_of(second).finish()) < set(everything)
    assert desk_of(join("third", Role.REVIEWER)).deal() == []


def test_an_absent_colleagues_pairs_come_free(dative, reviewer, second, desk_of):
    Corpus.objects.update(overlap=0)
    held = keys(desk_of(second).deal())
    assert desk_of(reviewer).post("deal").json() == {"turns": [], "left": len(held), "skipped": 0}
    Assignment.objects.update(held_until=F("held_until") - HOLD)
    assert keys(desk_of(reviewer).deal()) == held


def test_pairs_in_hand_are_not_dealt_again_and_the_rest_go_back(families, reviewer, second, desk_of):
    Corpus.objects.update(overlap=0)
    kept, dropped = desk_of(reviewer).deal(count=2)
    assert keys([kept])[0] not in keys(desk_of(reviewer).deal(count=100, held=[kept["id"]]))
    desk_of(reviewer).deal(count=0, held=[kept["id"]])
    assert open_pairs() - set(keys(desk_of(second).deal(count=100))) == set(keys([kept]))


def test_a_skipped_pair_goes_to_others_and_returns_on_request(dative, reviewer, second, desk_of):
    desk = desk_of(reviewer)
    skipped = desk.deal(count=1)
    desk.post("skip-turn", skipped[0]["id"])
    assert keys(desk_of(second).deal(count=1)) == keys(skipped)
    desk_of(second).deal(count=0)
    assert keys(skipped)[0] not in keys(desk.deal())
    assert keys(skipped)[0] in keys(desk.deal(unskip=True))


def test_the_queue_can_be_held_to_one_section(corpus, families, reviewer, desk_of):
    own = add_section(corpus, "Dativ", DATIVE)
    analyse(corpus)
    dealt = keys(desk_of(reviewer).deal(section=own[0].section_id))
    assert {pk for key in dealt for pk in key} == {exercise.pk for exercise in own[:3]}


def test_an_answer_or_an_undo_that_is_sent_twice_counts_once(dative, reviewer, second, desk_of):
    desk = desk_of(reviewer)
    turn = desk.deal()[0]
    first = desk.answer(turn).json()["action"]
    by_id = {exercise.pk: exercise for exercise in dative}
    say(second, by_id[turn["a"]["id"]], by_id[turn["b"]["id"]], "related")
    assert desk.answer(turn).json()["action"] == first
    assert desk.answer(turn, "distinct").status_code == 409
    assert [desk.undo(turn).status_code for _ in range(2)] == [204, 204]
    desk.answer(turn, "distinct")
    assert list(Verdict.objects.filter(reviewer=reviewer).order_by("id").values_list("label", "withdrawn")) == [
        ("redundant", True),
        ("distinct", False),
    ]


def test_a_pair_that_was_rewritten_in_hand_is_refused(dative, reviewer, editor, desk_of):
    turn = desk_of(reviewer).deal()[0]
    rewrite(next(one for one in dative if one.pk == turn["a"]["id"]), "Er dankt [dem] Fahrer.", editor)
    assert desk_of(reviewer).answer(turn).status_code == 409
    assert not Verdict.objects.exists()


def test_a_turn_belongs_to_its_reviewer(dative, reviewer, second, desk_of):
    assert desk_of(second).answer(desk_of(reviewer).deal()[0]).status_code == 404


def test_a_sample_keeps_its_chance_on_the_server(families, reviewer, desk_of):
    desk = desk_of(reviewer)
    turns = desk.deal(mode="sample")
    assert "chance" not in str(turns)
    for turn in turns:
        desk.answer(turn, chance=1, origin="queue")
    saved = set(Verdict.objects.values_list("a", "b", "origin", "chance"))
    assert saved == set(Assignment.objects.values_list("a", "b", "origin", "chance"))
    assert {origin for *_, origin, _ in saved} == {"sample"}
    assert Verdict.objects.filter(chance__lt=1).exists()


def test_reviewers_who_only_label_the_sample_share_its_overlap(families, reviewer, second, desk_of):
    Corpus.objects.update(overlap=100)
    first = desk_of(reviewer).deal(mode="sample", count=4)
    for turn in first:
        desk_of(reviewer).answer(turn, "redundant")
    later = desk_of(second).deal(mode="sample", count=8)
    assert set(keys(first)) < set(keys(later))
    for turn in later:
        desk_of(second).answer(turn, "related")
    assert sorted(keys(desk_of(second).deal(mode="settling"))) == sorted(keys(first))
    assert Verdict.objects.filter(chance__isnull=False).count() == 8


def test_a_long_queue_is_dealt_from_without_being_counted(families, reviewer, desk_of, monkeypatch):
    monkeypatch.setattr(next_pairs, "MOST_COUNTED", 10)
    dealt = desk_of(reviewer).post("deal", count=5).json()
    assert (len(dealt["turns"]), dealt["left"]) == (5, None)


@pytest.mark.parametrize("by_the_turn", [False, True])
def test_a_verdict_that_was_undone_and_redone_can_be_taken_back(corpus, dative, reviewer, desk_of, by_the_turn):
    desk, member = desk_of(reviewer), reviewer.memberships.get()
    (turn,) = desk.deal(count=1)
    desk.answer(turn)
    desk.undo(turn) if by_the_turn else undo(corpus.actions.first(), member)
    undo(corpus.actions.first(), member)
    assert not Verdict.objects.get().withdrawn
    assert (desk.undo(turn).status_code, Verdict.objects.get().withdrawn) == (204, True)


def test_taking_a_verdict_back_takes_its_correction_too_and_no_other(dative, reviewer, desk_of):
    desk = desk_of(reviewer)
    turn, other = desk.deal(count=2)
    desk.answer(turn, "duplicate")
    desk.answer(other, "related")
    desk.post("judge", *keys([turn])[0], label="distinct")
    desk.undo(turn)
    assert list(Verdict.objects.order_by("pk").values_list("withdrawn", flat=True)) == [True, False, True]
