"""What a corpus's verdicts say about its threshold, under the profile that is on show."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from corpus.models import Corpus
from review.decisions.evidence import Break, JudgedPair, breaks, pinned, standing
from review.models import Evidence
from review.sample.judged import Judged, judged_under
from review.sample.population import Population, population_of
from similarity import profiles
from similarity.engine.calibration import cutoff, estimators
from similarity.engine.calibration.estimators import Point
from similarity.models import Profile
from similarity.results import listed_from

DEFAULT_TARGET = 0.9


@dataclass(frozen=True, slots=True)
class Band:
    low: float
    high: float
    unjudged: int
    judged: int
    drawn: int
    lacking: int


@dataclass(frozen=True, slots=True)
class Preview:
    """What moving the threshold would do to the listed pairs that have no verdict, and to the judged ones."""

    threshold: float
    flagged_now: int
    flagged: int
    false_matches: int
    misses: int
    # The pinned pairs that it would put on the wrong side.
    breaks: int
    estimate: Point | None
    # So far below the threshold in use, not every neighbour is listed yet.
    is_at_least: bool


@dataclass(frozen=True, eq=False)
class Estimates:
    corpus: Corpus
    profile: Profile
    judged: Judged

    @staticmethod
    def of(corpus: Corpus) -> "Estimates":
        profile = profiles.active(corpus)
        return Estimates(corpus, profile, judged_under(corpus, profile))

    @cached_property
    def population(self) -> Population:
        return population_of(self.corpus, self.profile)

    @cached_property
    def unjudged(self) -> np.ndarray:
        """By step."""
        steps = self.population.steps[self.population.without(self.judged.ruled)]
        return np.bincount(steps, minlength=estimators.STEPS)

    @cached_property
    def bands(self) -> list[Band]:
        labels, edges = self.judged.labels, np.array([*estimators.BAND_STARTS, 100]) / 100
        unjudged, drawn = estimators.by_band(self.unjudged), estimators.draws_by_band(labels)
        judged = np.bincount(estimators.bands_of(labels.scores), minlength=estimators.BANDS)
        columns = (edges[:-1], edges[1:], unjudged, judged, drawn, estimators.lacking(drawn, unjudged))
        return [Band(*row) for row in zip(*(column.tolist() for column in columns), strict=True)]

    @property
    def drawn(self) -> int:
        return sum(band.drawn for band in self.bands)

    @property
    def lacking(self) -> int:
        return sum(band.lacking for band in self.bands)

    @cached_property
    def curve(self) -> list[Point]:
        """Empty while some judged pairs await their scores under this profile."""
        return [] if self.judged.unscored else estimators.curve(self.judged.labels, self.unjudged)

    def at(self, threshold: float) -> Point | None:
        return self.curve[round(threshold * 100)] if self.curve else None

    def recommended(self, target: float) -> Point | None:
        return cutoff.recommend(self.curve, self.judged.labels, target)

    @cached_property
    def margin(self) -> cutoff.Margin | None:
        labels = self.judged.labels
        return None if self.judged.unscored else cutoff.margin_of(labels.scores, labels.redundant)

    @property
    def extremes(self) -> tuple[JudgedPair, JudgedPair] | None:
        """The weakest true match and the strongest false one."""
        pairs, margin = self.judged.pairs, self.margin
        return (pairs[margin.weakest_true], pairs[margin.strongest_false]) if margin else None

    @cached_property
    def evidence(self) -> Evidence | None:
        return standing(self.corpus)

    @cached_property
    def _pinned(self) -> tuple[list[JudgedPair], list[float]]:
        scores = {pair[:2]: pair.score for pair in self.judged.pairs}
        pairs = [pair for pair in pinned(self.evidence) if pair[:2] in scores] if self.evidence else []
        return pairs, [scores[pair[:2]] for pair in pairs]

    def breaks(self, threshold: float) -> list[Break]:
        return breaks(*self._pinned, threshold)

    def preview(self, threshold: float) -> Preview:
        labels = self.judged.labels
        flagged = labels.scores >= threshold
        now, then = (int(self.unjudged[round(line * 100) :].sum()) for line in (self.corpus.threshold, threshold))
        errors = int((flagged & ~labels.redundant).sum()), int((~flagged & labels.redundant).sum())
        is_at_least = threshold < round(listed_from(self.corpus.threshold), 2)
        return Preview(threshold, now, then, *errors, len(self.breaks(threshold)), self.at(threshold), is_at_least)
