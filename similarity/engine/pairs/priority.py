"""The pair model that ranks the queue: a logistic function of a pair's signals, which adapts to verdicts."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
import orjson
from numpy.typing import ArrayLike, NDArray

SHIPPED_PATH = Path(__file__).with_name("priority.json")

# How far verdicts are expected to move a coefficient: the standard deviation of its prior.
_SPREAD = 0.7
_TOLERANCE = 1e-7


@dataclass(frozen=True, slots=True)
class PairModel:
    """`names` and `coefficients` follow the columns of the signals."""

    names: tuple[str, ...]
    coefficients: tuple[float, ...]
    intercept: float

    def priority(self, signals: ArrayLike) -> NDArray[np.float64]:
        """0..1 for each row of signals. It orders pairs; it is not the chance that one is redundant."""
        return _logistic(self._rows(signals) @ np.array(self.coefficients) + self.intercept)

    def to_json(self) -> str:
        coefficients = dict(zip(self.names, self.coefficients, strict=True))
        stored = {"intercept": self.intercept, "coefficients": coefficients}
        return orjson.dumps(stored, option=orjson.OPT_INDENT_2).decode()

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        stored = orjson.loads(text)
        return cls(tuple(stored["coefficients"]), tuple(stored["coefficients"].values()), stored["intercept"])

    def _rows(self, signals: ArrayLike) -> NDArray[np.float64]:
        rows = np.asarray(signals, dtype=np.float64)
        if rows.shape == (0,):
            return rows.reshape(0, len(self.names))
        if rows.shape[-1:] != (len(self.names),):
            raise ValueError(f"The pair model takes {len(self.names)} signals a pair, not shape {rows.shape}.")
        return rows


@cache
def shipped() -> PairModel:
    return PairModel.from_json(SHIPPED_PATH.read_bytes())


def adapt(
    signals: ArrayLike,
    redundant: ArrayLike,
    sample_weight: ArrayLike | None = None,
    *,
    prior: PairModel | None = None,
    spread: float = _SPREAD,
) -> PairModel:
    """The likeliest model given the verdicts, under a normal prior around the shipped one (or `prior`).

    Weights are relative: they are scaled to a mean of 1, so that ten verdicts never count for more than ten.
    """
    prior = prior or shipped()
    rows = prior._rows(signals)
    truth = np.asarray(redundant, dtype=np.float64)
    weights = np.ones(len(rows)) if sample_weight is None else np.asarray(sample_weight, dtype=np.float64)
    if not truth.shape == weights.shape == (len(rows),):
        raise ValueError("Each pair needs one verdict and one weight.")
    if not (np.isfinite(rows).all() and np.isfinite(weights).all() and (weights >= 0).all()):
        raise ValueError("Signals and weights must be finite, and weights must not be negative.")
    if not weights.any():
        return prior
    weights = weights / weights.mean()
    design = np.column_stack([rows, np.ones(len(rows))])
    centre = np.array([*prior.coefficients, prior.intercept])

    def loss_and_gradient(values: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logits, away = design @ values, (values - centre) / spread
        loss = weights @ (np.logaddexp(0, logits) - truth * logits) + away @ away / 2
        return loss, design.T @ (weights * (_logistic(logits) - truth)) + away / spread

    # scikit-learn's logistic regression can only shrink towards zero, and this shrinks towards the prior.
    from scipy.optimize import minimize

    values = minimize(loss_and_gradient, centre, jac=True, tol=_TOLERANCE).x
    return PairModel(prior.names, tuple(values[:-1].tolist()), float(values[-1]))


def _logistic(logits: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.exp(-np.logaddexp(0, -logits))
