"""Tagged exercises as one table of flat arrays."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from similarity.engine.arrays import Rows, join_offsets, json_array, json_value, pack, take_runs, unpack
from similarity.engine.language.grammar import POS, morph_features

TOKEN_COLUMNS = {
    "starts": np.int32,
    "stops": np.int32,
    "words": np.uint64,
    "is_word": np.bool_,
    "pos": np.uint8,
    "morph": np.uint64,
}
_LISTS = ("texts", "languages", "pipelines")


@dataclass(frozen=True, slots=True)
class Token:
    """`gap` is the first gap that the token overlaps, or -1. `start` is its place in the prepared text."""

    text: str
    pos: str
    morph: dict[str, str]
    gap: int
    start: int
    is_word: bool


@dataclass(frozen=True, eq=False)
class Tags:
    """Row r has the tokens `offsets[r]:offsets[r + 1]` and the gaps `gap_offsets[r]:gap_offsets[r + 1]`."""

    # For each exercise: its prepared text, its language, its pipeline's id ("" for none), its distractors per gap.
    texts: list[str]
    languages: list[str]
    pipelines: list[str]
    distractors: np.ndarray
    # What it asks, as a value of `Asks`.
    asks: np.ndarray
    offsets: np.ndarray
    gap_offsets: np.ndarray
    # For each token: its span in the text, `word_hash` of it, False for punctuation, and its codes from grammar.py.
    starts: np.ndarray
    stops: np.ndarray
    words: np.ndarray
    is_word: np.ndarray
    pos: np.ndarray
    morph: np.ndarray
    # For each gap: start and stop in the text, then start and stop among its exercise's tokens.
    gaps: np.ndarray

    def __len__(self) -> int:
        return len(self.texts)

    def answers(self, row: int) -> tuple[str, ...]:
        """As they stand in the prepared text: with a capital at the start of a sentence, and "" for nothing."""
        return tuple(self.texts[row][start:stop] for start, stop, _, _ in self._gaps_of(row))

    def gap_tokens(self, row: int) -> list[range]:
        """Each gap's tokens. An empty answer has an empty range that starts at the next token."""
        return [range(first, stop) for _, _, first, stop in self._gaps_of(row)]

    def tokens(self, row: int) -> list[Token]:
        text, run = self.texts[row], slice(self.offsets[row], self.offsets[row + 1])
        gap_of = {place: gap for gap, places in reversed(list(enumerate(self.gap_tokens(row)))) for place in places}
        columns = (column[run].tolist() for column in (self.starts, self.stops, self.pos, self.morph, self.is_word))
        return [
            Token(text[start:stop], POS[pos], morph_features(morph), gap_of.get(place, -1), start, is_word)
            for place, (start, stop, pos, morph, is_word) in enumerate(zip(*columns, strict=True))
        ]

    def take(self, rows: Rows) -> "Tags":
        rows = np.asarray(rows, np.int64)
        tokens, offsets = take_runs(self.offsets, rows)
        gaps, gap_offsets = take_runs(self.gap_offsets, rows)
        places = rows.tolist()
        return Tags(
            texts=[self.texts[row] for row in places],
            languages=[self.languages[row] for row in places],
            pipelines=[self.pipelines[row] for row in places],
            distractors=self.distractors[rows],
            asks=self.asks[rows],
            offsets=offsets,
            gap_offsets=gap_offsets,
            gaps=self.gaps[gaps],
            **{name: getattr(self, name)[tokens] for name in TOKEN_COLUMNS},
        )

    @staticmethod
    def concat(parts: Sequence["Tags"]) -> "Tags":
        def joined(name: str, dtype: type, *width: int) -> np.ndarray:
            return np.concatenate([np.zeros((0, *width), dtype), *(getattr(part, name) for part in parts)])

        texts, languages, pipelines = (list(chain(*(getattr(part, name) for part in parts))) for name in _LISTS)
        return Tags(
            texts,
            languages,
            pipelines,
            distractors=joined("distractors", np.float32),
            asks=joined("asks", np.uint8),
            offsets=join_offsets([part.offsets for part in parts]),
            gap_offsets=join_offsets([part.gap_offsets for part in parts]),
            gaps=joined("gaps", np.int32, 4),
            **{name: joined(name, dtype) for name, dtype in TOKEN_COLUMNS.items()},
        )

    def to_bytes(self) -> bytes:
        names = ("distractors", "asks", "offsets", "gap_offsets", "gaps", *TOKEN_COLUMNS)
        lists = json_array([getattr(self, name) for name in _LISTS])
        return pack(lists=lists, **{name: getattr(self, name) for name in names})

    @staticmethod
    def from_bytes(data: bytes | memoryview) -> "Tags":
        arrays = unpack(data)
        texts, languages, pipelines = json_value(arrays.pop("lists"))
        # Release 0.1.0 stored no such column, and scored everything as a gap.
        arrays.setdefault("asks", np.zeros(len(texts), np.uint8))
        return Tags(texts, languages, pipelines, **arrays)

    def _gaps_of(self, row: int) -> list[list[int]]:
        return self.gaps[self.gap_offsets[row] : self.gap_offsets[row + 1]].tolist()


def word_hash(word: str) -> int:
    """64 bits for the word in lower case, the same in every process."""
    return int.from_bytes(hashlib.blake2b(word.lower().encode(), digest_size=8).digest(), "little")
