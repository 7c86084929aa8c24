"""How much each word tells in one bank."""

import re

import numpy as np

from similarity.engine.findings.words import CHARACTER_SIZE, is_character

_STEM = 5
# A small bank says little about its words. It counts as this many more exercises, in which short words are common.
_PRIOR_EXERCISES = 200
_SHARES_BY_LENGTH = (0.1, 0.1, 0.08, 0.04, 0.012, 0.004, 0.002)
_SHARE_OF_A_CHARACTER = 0.03
# However long, these say only that a question is one.
_ASKING = re.compile("what|which|this|these|following|called|welche[mnrs]?|quel(?:le)?s?|cuál(?:es)?|qual[ei]?")
_SHARE_OF_ASKING = 0.5


class Vocabulary(dict[str, int]):
    """Each word's stem, by number: `wohnen` and `wohne` have one."""

    def __init__(self) -> None:
        self._stems: dict[str, int] = {}
        self._sizes: list[float] = []
        self._priors: list[float] = []
        self._exercises = 0
        self._table = np.zeros((2, 0), dtype=np.float32)

    def __missing__(self, word: str) -> int:
        stem = word if word.isdigit() else word[:_STEM]
        if stem not in self._stems:
            self._stems[stem] = len(self._stems)
            if is_character(word[0]):
                # Each is counted alone, and again with the next.
                self._sizes.append(CHARACTER_SIZE / 2)
                self._priors.append(_SHARE_OF_A_CHARACTER / len(word) ** 2)
            else:
                self._sizes.append(1)
                by_length = _SHARES_BY_LENGTH[5 if word.isdigit() else min(len(word), 6)]
                self._priors.append(_SHARE_OF_ASKING if _ASKING.fullmatch(word) else by_length)
        self[word] = self._stems[stem]
        return self[word]

    def fit(self, stems: np.ndarray, exercises: int) -> None:
        """`stems` has each stem once for each exercise that uses it."""
        self._exercises = exercises
        self._table = self._described(0, np.bincount(stems, minlength=len(self._stems)))

    def of(self, stems: np.ndarray) -> np.ndarray:
        """Each stem's weight, from 0 for the commonest to about 1, and how many words it counts for."""
        table = self._table
        if (known := table.shape[1]) < len(self._stems):
            table = self._table = np.hstack([table, self._described(known, np.zeros(len(self._stems) - known))])
        return table.take(stems, axis=1)

    def _described(self, start: int, counts: np.ndarray) -> np.ndarray:
        sizes, priors = np.array(self._sizes[start:]), np.array(self._priors[start:])
        # The two exercises that are compared do not make a word common.
        shares = (np.maximum(counts - 2, 0) + priors * _PRIOR_EXERCISES) / (self._exercises + _PRIOR_EXERCISES)
        return np.array([sizes * np.minimum(-np.log(shares) / 6, 1.2), sizes], dtype=np.float32)
