from itertools import pairwise

import pytest
from sklearn.metrics import cohen_kappa_score

from tests.review.labelling.banks import say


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
