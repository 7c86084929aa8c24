"""What comparing needs to know of each exercise, worked out once for all of its pairs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cpdist

from similarity.engine.arrays import distinct, numbered, offsets_of, owners, ranges
from similarity.engine.language.grammar import POS
from similarity.engine.language.pipelines import base_language
from similarity.engine.language.tags import Tags

_SURROGATES = 0xD800, 0x800
_SYMBOLS = 0x110000 - _SURROGATES[1]
_GAP = 0


def is_pos(pos: np.ndarray, *names: str) -> np.ndarray:
    return np.array([name in names for name in POS])[pos]


def joined(*columns: np.ndarray) -> np.ndarray:
    """One number for each row of the columns, equal for equal rows."""
    hashes = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        hashes = (hashes ^ hashes >> 29 ^ column.astype(np.uint64)) * 0x9E3779B97F4A7C15 + 1
    return (hashes >> 24).view(np.int64)


@dataclass(frozen=True, eq=False)
class Sequences:
    """A sequence of numbers for each exercise. Each number is one character, so RapidFuzz aligns them in bulk."""

    values: np.ndarray
    offsets: np.ndarray

    @staticmethod
    def bags(values: np.ndarray, offsets: np.ndarray) -> "Sequences":
        """In sorted order, where the longest common subsequence is the intersection."""
        return Sequences(np.sort(owners(offsets) << 40 | values) & (1 << 40) - 1, offsets)

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.diff(self.offsets)

    @cached_property
    def strings(self) -> np.ndarray:
        codes = distinct(self.values)[1] % _SYMBOLS
        text = (codes + (codes >= _SURROGATES[0]) * _SURROGATES[1]).astype("<u4").tobytes().decode("utf-32-le")
        bounds = self.offsets.tolist()
        return np.array([text[start:stop] for start, stop in zip(bounds, bounds[1:], strict=False)], object)

    def common(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """How many items each pair has in common, in the same order."""
        counts = np.zeros(len(a), np.int64)
        single = (self.lengths[a] == 1) & (self.lengths[b] == 1)
        counts[single] = self.values[self.offsets[a[single]]] == self.values[self.offsets[b[single]]]
        if not single.all():
            left, right = (self.strings[rows[~single]].tolist() for rows in (a, b))
            counts[~single] = cpdist(left, right, scorer=LCSseq.similarity)
        return counts

    def nested(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Whether the shorter one is not empty, and all its items are in the longer one."""
        shorter = np.minimum(self.lengths[a], self.lengths[b])
        return (shorter > 0) & (self.common(a, b) == shorter)

    def share(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """0..1, and 1 only for equal sequences that are not empty."""
        return 2 * self.common(a, b) / np.maximum(self.lengths[a] + self.lengths[b], 1)


class Sketch:
    """Arrays over all tokens or all gaps of `tags`, and the sequences made from them."""

    def __init__(self, tags: Tags) -> None:
        self.tags = tags
        self.token_rows, self.gap_rows = owners(tags.offsets), owners(tags.gap_offsets)
        self.firsts, self.stops = (tags.offsets[self.gap_rows] + tags.gaps[:, column] for column in (2, 3))
        self.in_gap = np.zeros(len(tags.words), bool)
        self.in_gap[ranges(self.firsts, self.stops - self.firsts)] = True
        bases = {language: base_language(language) for language in set(tags.languages)}
        self.languages = [bases[language] for language in tags.languages]
        self.language_numbers = numbered(self.languages)

        # `words` numbers the tokens, and `forms[word]` is that word's language and lower-case text.
        vocabulary, self.words = distinct(joined(tags.words, self.language_numbers[self.token_rows]))
        examples = np.zeros(len(vocabulary), np.int64)
        examples[self.words] = np.arange(len(self.words))
        rows = self.token_rows[examples].tolist()
        self.forms = [(self.languages[row], text.lower()) for row, text in zip(rows, self.texts(examples), strict=True)]

        spans = zip(self.gap_rows.tolist(), tags.gaps[:, 0].tolist(), tags.gaps[:, 1].tolist(), strict=True)
        self.answer_texts = [tags.texts[row][start:stop] for row, start, stop in spans]
        self.answers = numbered([answer.lower() for answer in self.answer_texts])

    def texts(self, tokens: np.ndarray) -> list[str]:
        columns = (column[tokens].tolist() for column in (self.token_rows, self.tags.starts, self.tags.stops))
        return [self.tags.texts[row][start:stop] for row, start, stop in zip(*columns, strict=True)]

    def beside(self, distance: int, values: np.ndarray) -> np.ndarray:
        """For each gap, the value of the word so far after it (before it, if negative), or -1 where there is none."""
        places = self.firsts + distance if distance < 0 else self.stops + distance - 1
        found = (places >= self.tags.offsets[self.gap_rows]) & (places < self.tags.offsets[self.gap_rows + 1])
        found[found] = self.tags.is_word[places[found]]
        result = np.full(len(places), -1)
        result[found] = values[places[found]]
        return result

    def within(self, values: np.ndarray) -> np.ndarray:
        """For each gap, one number for the values of its tokens."""
        sums = offsets_of(joined(values, values) >> 8)
        return sums[self.stops] - sums[self.firsts]

    def per_gap(self, *columns: np.ndarray) -> Sequences:
        return Sequences.bags(joined(*columns), self.tags.gap_offsets)

    def around_gaps(self, values: np.ndarray) -> Sequences:
        """The values of each exercise's words, with one and the same mark for every gap."""
        kept = np.insert(self.tags.is_word & ~self.in_gap, self.firsts, True)
        rows = np.insert(self.token_rows, self.firsts, self.gap_rows)
        return self._by_row(np.insert(values.astype(np.int64) + 1, self.firsts, _GAP)[kept], rows[kept])

    @cached_property
    def masked(self) -> Sequences:
        return self.around_gaps(self.words)

    @cached_property
    def filled(self) -> Sequences:
        return self._by_row(self.words[self.tags.is_word], self.token_rows[self.tags.is_word])

    @cached_property
    def answer_bags(self) -> Sequences:
        return self.per_gap(self.answers)

    @cached_property
    def gapped(self) -> Sequences:
        """Which of each exercise's words stand in a gap, by their place among its words."""
        rows = self.token_rows[self.tags.is_word]
        places = np.arange(len(rows)) - self.filled.offsets[rows]
        hidden = self.in_gap[self.tags.is_word]
        return self._by_row(places[hidden], rows[hidden])

    def _by_row(self, values: np.ndarray, rows: np.ndarray) -> Sequences:
        return Sequences(values, offsets_of(np.bincount(rows, minlength=len(self.tags))))
