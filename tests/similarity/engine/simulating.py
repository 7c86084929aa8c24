"""A corpus whose truth is known, and people who label it."""

import numpy as np

from similarity.engine.calibration import estimators
from similarity.engine.calibration.estimators import BANDS, STEPS, Labels, bands_of, steps_of


class World:
    """A pair is redundant with a chance that rises along its score, most steeply at `middle`."""

    def __init__(self, size=4000, middle=0.55, softness=0.06):
        random = np.random.default_rng(7)
        self.scores = random.beta(4, 4.5, size).round(6)
        self.redundant = random.random(size) < 1 / (1 + np.exp((middle - self.scores) / softness))
        self.bands = bands_of(self.scores)
        # Like the priority, it knows more of the truth than the score does.
        self.queue = np.argsort(-(self.scores + 0.2 * self.redundant + random.normal(0, 0.08, size)))

    def truth(self, threshold):
        flagged = self.scores >= threshold
        hits = (flagged & self.redundant).sum()
        return hits / flagged.sum(), hits / self.redundant.sum()


class Labelling:
    def __init__(self, world, seed):
        self.world, self.random = world, np.random.default_rng(seed)
        self.open = np.ones(len(world.scores), bool)
        self.rows, self.chances, self.draws = [], [], np.zeros(BANDS, int)

    def sample(self, count, lowest=0):
        for _ in range(count):
            offered = self.open & (self.world.scores >= lowest)
            unjudged = np.bincount(self.world.bands[offered], minlength=BANDS)
            band = estimators.next_band(self.draws, unjudged, self.random)
            self.draws[band] += 1
            self._judge(self.random.choice(np.flatnonzero(offered & (self.world.bands == band))), 1 / unjudged[band])
        return self

    def queue(self, count):
        for row in self.world.queue[self.open[self.world.queue]][:count]:
            self._judge(row, 0)
        return self

    def labels(self):
        rows = np.array(self.rows, int)
        world = self.world
        return Labels(world.scores[rows], world.redundant[rows], np.array(self.chances), world.bands[rows], rows * 0)

    def unjudged(self):
        return np.bincount(steps_of(self.world.scores[self.open]), minlength=STEPS)

    def curve(self):
        return estimators.curve(self.labels(), self.unjudged())

    def unfound(self, threshold):
        return (self.open & self.world.redundant & (self.world.scores < threshold)).sum()

    def _judge(self, row, chance):
        self.open[row] = False
        self.rows.append(row)
        self.chances.append(chance)
