from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from similarity.engine.order import ordering
from similarity.engine.order.ordering import WINDOW, propose, propose_in_stretches
from tests.similarity.engine.demo import demo_sections
from tests.similarity.engine.matrices import cosines, grouped, picked

both_modes = pytest.mark.parametrize("gentle", [False, True])


def figure(scores, orders):
    orders = np.array(orders, int)
    weights = enumerate(WINDOW[: max(len(scores) - 1, 0)], 1)
    return sum(weight * scores[orders[..., :-gap], orders[..., gap:]].mean(axis=-1) for gap, weight in weights)


def distance(proposal, a, b):
    return abs(proposal.order.index(a) - proposal.order.index(b))


@pytest.mark.parametrize("size", range(2, 9))
@pytest.mark.parametrize("locked", [(), (1,)])
def test_a_small_section_gets_the_order_that_exhaustive_search_finds(size, locked):
    orders = np.array([order for order in permutations(range(size)) if all(order[row] == row for row in locked)])
    for seed in range(4):
        scores = cosines(size, seed)
        assert propose(scores, locked).after == pytest.approx(figure(scores, orders).min(), abs=1e-5)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.sampled_from([0, 1, 2, 5, 12, 30, 150]), st.integers(0, 999), st.booleans())
def test_a_proposal_is_repeatable_never_worse_and_leaves_locked_rows(size, seed, gentle):
    scores, random = cosines(size, seed), np.random.default_rng(seed)
    locked = np.flatnonzero(random.random(size) < 0.2).tolist()
    apart = random.permutation(size)[: size // 4 * 2].reshape(-1, 2).tolist()
    proposal = propose(scores, locked, apart, gentle)
    assert proposal == propose(scores, locked[::-1], apart[::-1], gentle)
    assert sorted(proposal.order) == list(range(size))
    assert [proposal.order[row] for row in locked] == locked
    assert proposal.before == pytest.approx(figure(scores, range(size)))
    assert proposal.after == pytest.approx(figure(scores, proposal.order))
    assert proposal.after <= proposal.before


@both_modes
def test_an_order_with_nothing_to_gain_stays(gentle):
    for scores in (grouped(range(20)), np.ones((20, 20))):
        assert propose(scores, gentle=gentle).order == tuple(range(20))


@both_modes
@pytest.mark.parametrize("size", [14, 150])
def test_judged_pairs_are_parted_whatever_their_score(size, gentle):
    apart = [(0, 1), (1, 2), (7, 9)]
    proposal = propose(grouped(range(size)), apart=apart, gentle=gentle)
    assert min(distance(proposal, *pair) for pair in apart) > 5


def test_a_judged_pair_that_cannot_be_parted_does_not_stop_the_rest():
    proposal = propose(grouped("aabbcdefghijkl"), locked=[0, 1], apart=[(0, 1)])
    assert (proposal.close_before, proposal.close_after) == (2, 1)


def test_a_long_section_ends_where_no_swap_gains():
    scores = cosines(110) * 0.5
    order = np.array(propose(scores).order)
    a, b = np.triu_indices(110, 1)
    swapped = np.tile(order, (len(a), 1))
    swapped[np.arange(len(a)), a], swapped[np.arange(len(a)), b] = order[b], order[a]
    assert figure(scores, swapped).min() > figure(scores, order) - 1e-6


def test_gentle_mode_moves_one_twin_the_shortest_way():
    assert propose(grouped("aabcdefghij"), gentle=True).order == (0, 2, 3, 4, 5, 6, 1, 7, 8, 9, 10)


def test_gentle_mode_ends_two_repeats_with_one_move_where_it_can():
    scores = grouped(range(16))
    scores[1, [0, 2]] = scores[[0, 2], 1] = 0.8
    proposal = propose(scores, gentle=True)
    assert (proposal.close_before, proposal.close_after, proposal.moves) == (2, 0, 1)


def test_gentle_mode_steps_over_locked_rows():
    proposal = propose(grouped("aabcdefghijklmnop"), locked=[0, *range(2, 15)], gentle=True)
    assert proposal.order == (0, 15, *range(2, 15), 1, 16)


def test_the_threshold_says_what_a_close_repeat_is():
    assert propose(grouped("aabcdefghij"), gentle=True, threshold=0.9).moves == 0


def test_the_badly_ordered_demo_section_loses_its_repeats_in_both_modes():
    scores = demo_sections()["modal"].scores
    full, gentle = propose(scores), propose(scores, gentle=True)
    assert full.close_before >= 7
    assert full.close_after == gentle.close_after == 0
    assert full.after < gentle.after < full.before
    assert gentle.moves <= 7 < full.moves


@both_modes
def test_a_huge_section_is_worked_in_stretches_with_their_seams(monkeypatch, gentle):
    monkeypatch.setattr(ordering, "STRETCH", 300)
    scores, asked = grouped((np.arange(900) + 1) // 2), []

    def scores_of(rows):
        asked.append(len(rows))
        return picked(scores, rows)

    proposal = propose_in_stretches(900, scores_of, locked=[299], apart=[(598, 601)], gentle=gentle)
    assert max(asked) <= 310
    assert sorted(proposal.order) == list(range(900))
    assert proposal.order[299] == 299
    assert distance(proposal, 598, 601) > 5
    assert (proposal.close_before, proposal.close_after) == (449, 0)
    assert proposal.after == pytest.approx(figure(scores, proposal.order))


@pytest.mark.parametrize("rows", [{"locked": [3]}, {"apart": [(0, -1)]}])
def test_a_row_outside_the_section_is_refused(rows):
    with pytest.raises(ValueError, match="no row .* in a section of 3"):
        propose(cosines(3), **rows)


@both_modes
@pytest.mark.parametrize("seed", range(4))
def test_stages_follow_each_other_as_they_mostly_do_around_locked_rows(seed, gentle):
    stages = ["produce", *["recognise"] * 7, *np.random.default_rng(seed).choice(["recognise", "produce"], 8)]
    stages += ["produce"] * 8
    proposal = propose(cosines(24, seed), [1, 20], gentle=gentle, stages=stages)
    free = [stages[row] for row in proposal.order if row not in (1, 20)]
    assert free == sorted(free, reverse=True)
    assert (proposal.order[1], proposal.order[20]) == (1, 20)


def test_a_section_that_is_in_stages_already_is_improved_within_them():
    stages = ["a"] * 11 + [""] + ["b"] * 12
    proposal = propose(grouped([row // 3 for row in range(24)]), stages=stages)
    assert sorted(proposal.order[:12]) == list(range(12))
    assert proposal.after < proposal.before
