"""What stands in each gap's own clause: its verb, its subject, its nearest words. No parser is run for this."""

import numpy as np

from similarity.engine.arrays import ranges
from similarity.engine.language.grammar import morph_bits
from similarity.engine.pairs import lexicon
from similarity.engine.pairs.sketches import Sketch, is_pos


class Clauses:
    """A clause reaches to the next punctuation or subordinating conjunction. Places are tokens, and -1 is none."""

    def __init__(self, sketch: Sketch) -> None:
        self._sketch = sketch
        tags = sketch.tags
        hyphens = np.array([form == "-" for _, form in sketch.forms], bool)[sketch.words]
        signs, conjunctions = ~tags.is_word & ~hyphens, is_pos(tags.pos, "SCONJ")
        self._starts, self._stops = tags.offsets[sketch.gap_rows], tags.offsets[sketch.gap_rows + 1]
        self._starts = np.max([self._starts, self.before(signs) + 1, self.before(conjunctions)], axis=0)
        ends = self.after(signs | conjunctions)
        self._stops = np.where(ends < 0, self._stops, ends)

    def before(self, wanted: np.ndarray) -> np.ndarray:
        """For each gap, the last wanted token of its clause before it."""
        places = np.flatnonzero(wanted)
        found = np.append(-1, places)[places.searchsorted(self._sketch.firsts)]
        return np.where(found >= self._starts, found, -1)

    def after(self, wanted: np.ndarray) -> np.ndarray:
        places = np.flatnonzero(wanted)
        found = np.append(places, -1)[places.searchsorted(self._sketch.stops)]
        return np.where(found < self._stops, found, -1)

    def verbs(self) -> np.ndarray:
        """The verb that each gap depends on: a full verb rather than an auxiliary, and rather to its left."""
        full, auxiliary = (is_pos(self._sketch.tags.pos, name) for name in ("VERB", "AUX"))
        choices = [side(wanted) for wanted in (full, auxiliary) for side in (self.before, self.after)]
        return np.select([places >= 0 for places in choices], choices, -1)

    def around(self, reach: int) -> tuple[np.ndarray, np.ndarray]:
        """The tokens within `reach` of each gap, end to end, and how many each gap has."""
        firsts, stops = self._sketch.firsts, self._sketch.stops
        left, right = np.minimum(firsts - self._starts, reach), np.minimum(self._stops - stops, reach)
        starts, lengths = np.column_stack([firsts - left, stops]), np.column_stack([left, right])
        return ranges(starts.ravel(), lengths.ravel()), left + right


def subjects(sketch: Sketch) -> tuple[np.ndarray, np.ndarray]:
    """For each gap that holds a verb which agrees: the subject beside it, and a number for its person. Else -1.

    `je [fais]` and `tu [fais]` have one answer for two reasons. A subject further away is not guessed at.
    """
    tags = sketch.tags
    known = {
        (language, word): person
        for language, persons in lexicon.SUBJECTS.items()
        for person, words in enumerate(persons)
        for word in words.split()
    }
    listed = np.array([known.get(form, -1) for form in sketch.forms], np.int64)[sketch.words]
    nominal = is_pos(tags.pos, "NOUN", "PROPN")
    tokens = np.arange(len(listed))
    earlier, before, after = (sketch.beside(distance, tokens) for distance in (-2, -1, 1))

    def at(places: np.ndarray, values: np.ndarray) -> np.ndarray:
        return np.append(values, False)[places]

    def tagged(features: str) -> np.ndarray:
        return tags.morph & morph_bits(features) > 0

    agrees = is_pos(tags.pos, "VERB", "AUX") & tagged("VerbForm=Fin") & tagged("Person=1,2,3")
    agrees = at(sketch.firsts, agrees) & (sketch.stops > sketch.firsts)
    choices = [
        # In `il nous [parle]` the pronoun is an object.
        (before, at(before, listed >= 0) & ~at(earlier, (listed >= 0) | nominal)),
        (after, at(after, listed >= 0) & ((before < 0) | at(after, tagged("Case=Nom")))),
        # In `weil ich Hunger [habe]` the noun is one.
        (before, at(before, nominal) & (after >= 0) & ~at(earlier, listed >= 0)),
    ]
    places = np.select([agrees & holds for _, holds in choices], [places for places, _ in choices], -1)
    return places, np.append(np.where(listed < 0, lexicon.THIRD_PERSON, listed), -1)[places]
