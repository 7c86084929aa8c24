"""Precision and recall at every threshold, with intervals, from pairs drawn at random within bands of scores."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

# Thresholds are whole hundredths, and a score's step is the highest threshold that it reaches.
STEPS = 101
# Each band's first step. They are narrow where thresholds usually lie, and do not move with the threshold.
BAND_STARTS = (0, 25, 35, 40, 45, 50, 55, 60, 70, 85)
BANDS = len(BAND_STARTS)
BAND_OF_STEP = np.searchsorted(BAND_STARTS, np.arange(STEPS), "right") - 1
LEAST_DRAWS = 5
CONFIDENCE = 0.95
_REPLICATES = 1000


@dataclass(frozen=True, eq=False)
class Labels:
    """Judged pairs in the order of their first verdicts. `scores` are all under one profile."""

    scores: np.ndarray
    redundant: np.ndarray
    # One over the number of unjudged pairs in the band that it was drawn from, or 0 for a pair that was not drawn.
    chances: np.ndarray
    # The band that it was drawn from, and the number of the profile that the bands then went by.
    drawn_bands: np.ndarray
    drawn_profiles: np.ndarray


@dataclass(frozen=True, slots=True)
class Interval:
    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Point:
    """A figure is None while a band that it rests on lacks labels, or where it would divide by nothing."""

    threshold: float
    precision: Interval | None
    recall: Interval | None
    # Redundant pairs below the threshold that nobody has judged.
    unfound: Interval | None


def steps_of(scores: ArrayLike) -> np.ndarray:
    return np.floor(np.asarray(scores, float) * 100 + 1e-5).astype(np.int64)


def bands_of(scores: ArrayLike) -> np.ndarray:
    return BAND_OF_STEP[steps_of(scores)]


def by_band(counts: np.ndarray) -> np.ndarray:
    """From amounts by step, along the last axis."""
    return np.add.reduceat(counts, BAND_STARTS, axis=-1)


def draws_by_band(labels: Labels) -> np.ndarray:
    return np.bincount(bands_of(labels.scores[labels.chances > 0]), minlength=BANDS)


def lacking(draws: np.ndarray, unjudged: np.ndarray) -> np.ndarray:
    """How many more draws each band needs. One that has been judged in full needs none."""
    return np.clip(LEAST_DRAWS - draws, 0, unjudged)


def next_band(draws: np.ndarray, unjudged: np.ndarray, random: np.random.Generator) -> int:
    """Bands that lack draws come first, then large ones more often. No verdict's label has a say in it."""
    needs = lacking(draws, unjudged)
    shares = needs if needs.any() else np.sqrt(unjudged)
    return int(random.choice(BANDS, p=shares / shares.sum()))


def weigh(labels: Labels, unjudged: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How many pairs each label stands for: as a known pair, and as a draw. `unjudged` is by band.

    Each draw estimates its whole band without bias (Des Raj's estimator): the pairs judged before it count as they
    are, and it stands for all that were not. The weights are the mean of those estimates.
    """
    known, drawn = np.ones(len(labels.scores)), np.zeros(len(labels.scores))
    bands, design = bands_of(labels.scores), _design_weights(labels)
    for band in np.flatnonzero(unjudged):
        rows = np.flatnonzero(bands == band)
        left = unjudged[band] + np.arange(len(rows), 0, -1)
        # These are equal, unless pairs have changed bands or the corpus its size since some of the draws.
        shares = design[rows] / left
        if shares.any():
            shares /= shares.sum()
            known[rows], drawn[rows] = shares[::-1].cumsum()[::-1] - shares, shares * left
    return known, drawn


def curve(labels: Labels, unjudged: np.ndarray) -> list[Point]:
    """A point for each step. `unjudged` counts the pairs without a verdict by step."""
    left, draws = by_band(unjudged), draws_by_band(labels)
    known, drawn = weigh(labels, left)
    places = labels.redundant * STEPS + steps_of(labels.scores)

    def summed(weights: np.ndarray) -> np.ndarray:
        return np.bincount(places, weights, 2 * STEPS).reshape(2, STEPS).astype(float)

    random = np.random.default_rng(0)
    hits, false, missed = _outcomes(summed(known + drawn))
    some_hits, some_false, some_missed = _outcomes(
        summed(known) + _replicates(summed(drawn), summed(drawn**2), draws, random)
    )
    # A few draws can all agree by luck, so each bound allows for one more against it, of the greatest weight.
    heaviest = _share(by_band(summed(drawn**2).sum(axis=0)), by_band(summed(drawn).sum(axis=0)))[BAND_OF_STEP]
    heaviest = np.nan_to_num(heaviest) * (unjudged > 0)
    extra = random.exponential(size=(_REPLICATES, 1))
    above = extra * np.maximum.accumulate(heaviest[::-1])[::-1]
    below = extra * np.append(0, np.maximum.accumulate(heaviest)[:-1])

    short = (lacking(draws, left) > 0)[BAND_OF_STEP]
    short_above, short_below = short[::-1].cumsum()[::-1] > 0, np.append(0, short.cumsum()[:-1]) > 0
    flagged, true = some_hits + some_false, some_hits + some_missed
    precision = _intervals(
        _share(hits, hits + false),
        _share(some_hits, flagged + above),
        _share(some_hits + above, flagged + above),
        short_above,
    )
    recall = _intervals(
        _share(hits, hits + missed),
        _share(some_hits, true + below),
        _share(some_hits + above, true + above),
        short_above | short_below,
    )
    found, room = _outcomes(summed(np.ones(len(places))))[2], unjudged.cumsum() - unjudged
    amounts = (np.clip(amount - found, 0, room) for amount in (missed, some_missed, some_missed + below))
    unfound = _intervals(next(amounts), next(amounts), next(amounts), short_below)
    return [Point(step / 100, *figures) for step, figures in enumerate(zip(precision, recall, unfound, strict=True))]


def _design_weights(labels: Labels) -> np.ndarray:
    """The inverse of each draw's chance, over the share that its band had of the draws under that profile."""
    weights, rows = np.zeros(len(labels.scores)), np.flatnonzero(labels.chances > 0)

    def peers(keys: np.ndarray) -> np.ndarray:
        _, places, counts = np.unique(keys, return_inverse=True, return_counts=True)
        return counts[places]

    profiles = labels.drawn_profiles[rows]
    weights[rows] = peers(profiles) / peers(profiles * BANDS + labels.drawn_bands[rows]) / labels.chances[rows]
    return weights


def _replicates(sums: np.ndarray, squares: np.ndarray, draws: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """A Bayesian bootstrap of the drawn weights, which keeps each band's total."""
    scale = np.nan_to_num(_share(squares, sums))
    varied = random.standard_gamma(np.nan_to_num(_share(sums, scale)), (_REPLICATES, 2, STEPS)) * scale
    back = np.nan_to_num(_share(by_band(sums.sum(axis=0)), by_band(varied.sum(axis=1))))
    # The bootstrap of n draws has only (n - 1) / (n + 1) of their variance.
    stretch = np.sqrt((draws + 1) / np.maximum(draws - 1, 1))[BAND_OF_STEP]
    return sums + stretch * (varied * back[:, None, BAND_OF_STEP] - sums)


def _outcomes(amounts: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The true matches, false matches and misses at each threshold, from amounts by truth and step."""
    above = amounts[..., ::-1].cumsum(axis=-1)[..., ::-1]
    false, hits = above[..., 0, :], above[..., 1, :]
    return np.maximum(hits, 0), np.maximum(false, 0), np.maximum(hits[..., :1] - hits, 0)


def _share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return part / np.where(whole > 0, whole, np.nan)


def _intervals(values: np.ndarray, lows: np.ndarray, highs: np.ndarray, short: np.ndarray) -> list[Interval | None]:
    tail = (1 - CONFIDENCE) / 2
    low = np.minimum(np.quantile(np.nan_to_num(lows, nan=0), tail, axis=0), values)
    high = np.maximum(np.quantile(np.nan_to_num(highs, nan=1), 1 - tail, axis=0), values)
    rows = np.column_stack([values, low, high]).round(6).tolist()
    return [None if unknown else Interval(*row) for row, unknown in zip(rows, short | np.isnan(values), strict=True)]
