import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from similarity.engine.pairs.priority import PairModel, adapt, shipped
from similarity.engine.pairs.signals import SIGNALS


def verdicts(count):
    """From a team for which only the shared words count."""
    signals = np.random.default_rng(0).random((count, len(SIGNALS)))
    return signals, signals[:, SIGNALS.index("words")] > 0.5


def distance(model):
    return np.linalg.norm(np.subtract(model.coefficients, shipped().coefficients))


def test_the_shipped_model_fits_the_signals_and_never_punishes_agreement():
    assert shipped().names == SIGNALS
    assert min(shipped().coefficients) >= 0
    nothing, everything = shipped().priority([[0] * len(SIGNALS), [1] * len(SIGNALS)])
    assert 0 < nothing < 0.01 < 0.99 < everything < 1


def test_a_model_survives_json():
    model = adapt(*verdicts(20))
    assert PairModel.from_json(model.to_json()) == model


def test_signals_stored_as_float16_give_the_same_priority():
    signals, _ = verdicts(200)
    assert np.allclose(shipped().priority(signals.astype(np.float16)), shipped().priority(signals), atol=0.002)


def test_no_verdicts_leave_the_shipped_model():
    assert adapt([], []) == shipped()


def test_a_few_verdicts_move_the_model_little_and_many_move_it_far():
    few, many = adapt(*verdicts(5)), adapt(*verdicts(2000))
    assert distance(few) < 1
    assert distance(many) > 8
    signals, redundant = verdicts(3000)
    assert np.mean((many.priority(signals[2000:]) > 0.5) == redundant[2000:]) > 0.95


def test_verdicts_of_one_kind_lower_every_priority():
    signals, _ = verdicts(10)
    before, after = shipped().priority(signals), adapt(signals, [False] * 10).priority(signals)
    assert (after < before).all()


def test_with_a_prior_of_zero_it_is_weighted_ridge_regression():
    signals, redundant = verdicts(300)
    weights = np.linspace(0.5, 1.5, 300)
    zero = PairModel(SIGNALS, (0.0,) * len(SIGNALS), 0.0)
    model = adapt(signals, redundant, weights * 40, prior=zero, spread=1)
    reference = LogisticRegression(fit_intercept=False, tol=1e-9, max_iter=1000)
    reference.fit(np.column_stack([signals, np.ones(300)]), redundant, weights)
    assert np.allclose([*model.coefficients, model.intercept], reference.coef_[0], atol=1e-3)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([[0.5, 0.5]], [True]), "signals a pair"),
        ((verdicts(3)[0], [True]), "one verdict"),
        ((*verdicts(2), [1, -1]), "negative"),
        ((verdicts(1)[0] * np.nan, [True]), "finite"),
    ],
)
def test_bad_input_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        adapt(*arguments)
