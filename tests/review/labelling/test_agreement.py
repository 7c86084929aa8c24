from itertools import pairwise

import pytest
from sklearn.metrics import cohen_kappa_score

from corpus.models import Corpus, Role
from review.decisions.history import undo
from review.labelling.agreement import between_reviewers
from review.labelling.label_export import export
from review.labelling.label_import import import_labels
from review.models import Consensus
from tests.factories import DATIVE, add_section
from tests.review.labelling.banks import rewrite, say


def label(families, user, labels, **fields):
    for (a, b), given in zip(pairwise(families), labels, strict=False):
        say(user, a, b, given, **fields)


def test_agreement_has_its_sample_size_and_cohens_kappa(families, reviewer, second, viewer, desk_of):
    one = [True] * 12 + [False] * 9
    other = [True] * 9 + [False] * 11 + [True]
    label(families, reviewer, [*("duplicate" if side else "related" for side in one), "unsure"])
    label(families, second, [*("repeat" if side else "distinct" for side in other), "related"])
    # Neither a second thought nor settling counts.
    label(families, second, ["distinct"] * 2)
    label(families, reviewer, ["distinct"] * 2, origin="settling")
    (found,) = desk_of(viewer).listed("agreement")
    assert (found["pairs"], found["unsure"], found["share"]) == (21, 1, 17 / 21)
    assert found["kappa"] == pytest.approx(cohen_kappa_score(one, other))
    assert "81%</span> agreement on 21 pairs" in desk_of(viewer).get("agreement").text


@pytest.mark.parametrize(("count", "expected"), [(19, (1, None, None)), (20, (0, 1, None))])
def test_too_few_pairs_give_no_figure_and_one_side_no_kappa(families, reviewer, second, desk_of, count, expected):
    for user in (reviewer, second):
        label(families, user, ["related"] * count)
    (found,) = desk_of(reviewer).listed("agreement")
    assert (found["needed"], found["share"], found["kappa"]) == expected


def tables(corpus):
    return {(each.first, each.second): each.table for each in between_reviewers(corpus.members.get(role=Role.OWNER))}


def test_a_blind_verdict_counts_though_it_was_undone_to_copy_a_colleagues(corpus, dative, reviewer, second):
    say(second, *dative[:2], "redundant")
    undo(say(reviewer, *dative[:2], "distinct"), reviewer.memberships.get())
    assert tables(corpus) == {}
    say(reviewer, *dative[:2], "redundant")
    assert tables(corpus) == {("reviewer", "second"): {("distinct", "redundant"): 1}}


def test_a_slip_that_was_undone_before_anybody_else_judged_does_not_count(corpus, dative, reviewer, second):
    undo(say(reviewer, *dative[:2], "distinct"), reviewer.memberships.get())
    for user in (reviewer, second):
        say(user, *dative[:2], "redundant")
    assert tables(corpus) == {("reviewer", "second"): {("redundant", "redundant"): 1}}


def test_a_pair_that_both_confirmed_counts_once(corpus, dative, reviewer, second, owner, desk_of):
    for user in (reviewer, second):
        say(user, *dative[:2], "redundant")
    rewrite(dative[1], "Wir fahren mit [dem] Bus nach Bremen.", owner)
    for desk in map(desk_of, (reviewer, second)):
        desk.answer(*desk.deal(mode="stale"))
    assert desk_of(owner).listed("labels", status="stale") == []
    assert tables(corpus) == {("reviewer", "second"): {("redundant", "redundant"): 1}}


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_a_copy_that_imports_the_verdicts_has_the_same_agreement(corpus, dative, reviewer, second, owner, format):
    for pair, label in ((dative[:2], "redundant"), (dative[1:3], "related"), (dative[3:5], "distinct")):
        say(reviewer, *pair, "redundant")
        last = say(second, *pair, label)
    say(owner, *dative[1:3], "related", origin="settling")
    undo(last, second.memberships.get())
    say(second, *dative[3:5], "redundant")
    copy = Corpus.start("Copy", owner.pk)
    add_section(copy, "Dativ", DATIVE)
    import_labels(copy, owner, f"labels.{format}", export(corpus, format))
    given = {("redundant", label): 1 for label in ("redundant", "related", "distinct")}
    assert tables(copy) == tables(corpus) == {("reviewer", "second"): given}
    assert sorted(Consensus.standing(copy.pk).values_list("label", flat=True)) == ["redundant", "redundant", "related"]
