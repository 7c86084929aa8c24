from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from similarity.engine.arrays import offsets_of
from similarity.engine.scores import family_groups
from similarity.engine.scores.features import Features, cross_scores
from tests.similarity.engine.builders import analyse


def features_of(vectors):
    rows, terms = np.nonzero(vectors)
    return Features(offsets_of(np.bincount(rows, minlength=len(vectors))), terms, vectors[rows, terms].astype("f"))


def random_families(seed, count):
    random = np.random.default_rng(seed)
    sizes = random.integers(2, 6, count)
    vectors = np.repeat(random.random((count, 8)) ** 5, sizes, axis=0) + 0.2 * random.random((sizes.sum(), 8)) ** 3
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors, np.split(np.arange(sizes.sum()), np.cumsum(sizes)[:-1])


def joined(features, members, threshold, sections=None, hints=None):
    sections = np.arange(len(members)) if sections is None else np.array(sections)
    centres = family_groups.centres_of(features, members)
    labels, closest = family_groups.neighbourhoods(centres, sections, threshold, hints)
    return family_groups.join(centres, np.array(list(map(len, members))), sections, labels, threshold)[0], closest


def obviously_joined(scores, members, threshold):
    """Every step takes the mean over all pairs of exercises, for all pairs of groups."""

    def mean(pair):
        a, b = (np.concatenate([members[family] for family in group]) for group in pair)
        return scores[np.ix_(a, b)].mean()

    groups = {(family,): 1 for family in range(len(members))}
    while len(groups) > 1 and (score := mean(pair := max(combinations(groups, 2), key=mean))) >= threshold:
        del groups[pair[0]], groups[pair[1]]
        groups[tuple(sorted(pair[0] + pair[1]))] = score
    return {group: score for group, score in groups.items() if len(group) > 1}


def on_a_circle(*degrees):
    """Families of two copies each, whose score is the cosine of the angle between them."""
    angles = np.radians(np.repeat(degrees, 2))
    return features_of(np.column_stack([np.cos(angles), np.sin(angles)])), np.arange(len(angles)).reshape(-1, 2)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(0, 10_000), st.integers(2, 16), st.sampled_from([0.3, 0.5, 0.7, 0.9]))
def test_it_joins_what_the_obvious_implementation_joins(seed, count, threshold):
    vectors, members = random_families(seed, count)
    found = {group.families: group.score for group in joined(features_of(vectors), members, threshold)[0]}
    assert found == pytest.approx(obviously_joined(vectors @ vectors.T, members, threshold), abs=1e-5)


def test_the_dot_product_of_two_centres_is_the_mean_score_of_their_members():
    bank = analyse([f"Wir fahren mit [dem] {word}." for word in ("Zug", "Bus nach Ulm", "Rad", "alten Auto", "Taxi")])
    centres = family_groups.centres_of(bank.features, [[0, 1], [2, 3, 4]])
    assert cross_scores(centres, centres)[0, 1] == pytest.approx(bank.scores[:2, 2:].mean(), abs=1e-5)


def test_the_closest_two_join_first_and_a_chain_does_not_follow():
    groups, _ = joined(*on_a_circle(5, 45, 80), threshold=0.7)
    assert groups == [family_groups.Joined((1, 2), pytest.approx(np.cos(np.radians(35)), abs=1e-5))]


def test_ties_fall_the_same_way_in_any_order_of_arrival():
    vectors = np.repeat([[1, 1, 0, 0], [0, 1, 1, 0], [0, 0, 1, 1]], 2, axis=0) / np.sqrt(2)
    members, outcomes = np.arange(6).reshape(3, 2), set()
    for order in ([0, 1, 2], [2, 1, 0], [1, 2, 0], [1, 0, 2]):
        (group,), _ = joined(features_of(vectors), members[order], 0.45)
        outcomes.add(frozenset(order[place] for place in group.families))
    assert len(outcomes) == 1


def test_with_nothing_joined_it_knows_the_closest_two_of_different_sections():
    groups, closest = joined(*on_a_circle(10, 11, 71), threshold=0.6, sections=[1, 1, 2])
    assert (groups, closest) == ([], pytest.approx(0.5))


def test_hints_and_shared_answers_stand_in_for_comparing_every_two():
    lines = [f"Wir fahren mit [dem] {word}." for word in ("Zug", "Bus", "Rad", "Auto")]
    lines += [f"Am Abend [{verb}] wir lange {place}." for verb in ("lesen", "malen") for place in ("hier", "dort")]
    features, members = analyse(lines).features, np.arange(8).reshape(4, 2)
    everything = joined(features, members, 0.5)[0]
    assert [group.families for group in everything] == [(0, 1), (2, 3)]
    assert joined(features, members, 0.5, hints=np.array([[2, 3], [0, 3]]))[0] == everything
    assert joined(features, members, 0.5, hints=np.zeros((0, 2), int))[0] == everything[:1]


def test_a_neighbourhood_too_large_for_one_square_is_joined_in_pieces(monkeypatch):
    monkeypatch.setattr(family_groups, "LINKED_AT_ONCE", 4)
    groups, _ = joined(*on_a_circle(5, 6, 7, 8, 9, 80, 81, 82, 83, 84), threshold=0.9)
    assert [group.families for group in groups] == [(0, 1, 2, 3, 4), (5, 6, 7, 8, 9)]
