"""A bank's statements as arrays, and how much each word tells in that bank."""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from scipy import sparse

from corpus.exercise_types import Sentence
from similarity.engine.findings.calculations import calculations_of
from similarity.engine.findings.wording import Role, Statement, Wording
from similarity.engine.findings.words import CHARACTER_SIZE, is_character

GIVEN, ASKED = 1, 2
COLUMNS = 2**30
_STEM = 5
# A small bank says little about its words, so it counts as this many more statements in which short words are common.
_PRIOR_STATEMENTS = 200
_PRIOR_SHARES = (0.1, 0.1, 0.08, 0.04, 0.012, 0.004, 0.002)
_PRIOR_SHARE_OF_A_CHARACTER = 0.03
_NUMBER = "#"


class Vocabulary(dict[str, int]):
    """Each word's stem, by number: `wohnen` and `wohne` have one."""

    def __init__(self) -> None:
        self.stems: dict[str, int] = {}
        self._sizes: list[float] = []
        self._priors: list[float] = []
        self._counts = np.zeros(0)
        self._statements = 0
        self.answers: Counter[str] = Counter()

    def __missing__(self, word: str) -> int:
        stem = word if word.isdigit() else word[:_STEM]
        if stem not in self.stems:
            self.stems[stem] = len(self.stems)
            character = is_character(word)
            self._sizes.append(CHARACTER_SIZE if character else 1)
            self._priors.append(_PRIOR_SHARE_OF_A_CHARACTER if character else _PRIOR_SHARES[min(len(word), 6)])
        self[word] = self.stems[stem]
        return self[word]

    def fit(self, table: "Table") -> None:
        self._counts = np.bincount(table.marks[table.roles == Role.WHOLE].indices)
        self._statements = int((table.roles == Role.WHOLE).sum())
        self.answers = Counter(table.answers[table.roles == Role.WHOLE].tolist())

    def sizes(self, stems: np.ndarray) -> np.ndarray:
        return self._described(stems)[0]

    def weights(self, stems: np.ndarray) -> np.ndarray:
        """How rare each is, from 0 to about 1."""
        return self._described(stems)[1]

    def _described(self, stems: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        known, inverse = np.unique(stems, return_inverse=True) if len(stems) < 5000 else (None, stems)
        if known is None:
            known, sizes, priors = np.arange(len(self._sizes)), np.array(self._sizes), np.array(self._priors)
        else:
            sizes, priors = (np.array([each[stem] for stem in known.tolist()]) for each in (self._sizes, self._priors))
        counts = np.zeros(len(known))
        counts[known < len(self._counts)] = self._counts[known[known < len(self._counts)]]
        shares = (np.maximum(counts - 2, 0) + priors * _PRIOR_STATEMENTS) / (self._statements + _PRIOR_STATEMENTS)
        weights = sizes * np.minimum(-np.log(shares) / 6, 1.2)
        return sizes[inverse].astype(np.float32), weights[inverse].astype(np.float32)


class Table:
    """A row for each statement of these exercises."""

    def __init__(self, places: Sequence[int], wordings: Sequence[Wording], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        counts = [len(wording.statements) for wording in wordings]
        self.statements = [statement for wording in wordings for statement in wording.statements]
        self.owners = np.repeat(np.array(places, dtype=np.int64), counts)
        self.roles = np.array([statement.role for statement in self.statements], dtype=np.int8)
        self.languages = np.repeat(_objects(wording.content.language for wording in wordings), counts)
        self.types = np.repeat(_objects(wording.content.type for wording in wordings), counts)
        self.settings = np.repeat([_setting(wording) for wording in wordings], counts)
        self.answers = _objects(" ".join(statement.asked) for statement in self.statements)
        self.calculations = np.zeros(len(self.statements), dtype=np.int16)
        self.questions = np.full(len(self.statements), "", dtype=object)
        for row, wording in zip(np.flatnonzero(self.roles == Role.WHOLE).tolist(), wordings, strict=True):
            if wording.content.type != "gap":
                self._read_question(row, wording)
        self.stems, self.offsets = self._numbered([statement.words for statement in self.statements])
        given = self._matrix(*self._numbered([statement.given for statement in self.statements]))
        asked = self._matrix(*self._numbered([statement.asked for statement in self.statements]))
        # Whether each stem of a row is GIVEN, ASKED or both.
        self.marks = given * GIVEN + asked * ASKED

    def __len__(self) -> int:
        return len(self.statements)

    @cached_property
    def texts(self) -> np.ndarray:
        return _objects(" ".join(statement.words) for statement in self.statements)

    @cached_property
    def sequences(self) -> np.ndarray:
        """A character for each word, so that string distances count words."""
        text = (self.stems % 0xD000).astype(np.uint32).tobytes().decode(f"utf-32-{sys.byteorder[0]}e")
        ends = self.offsets.tolist()
        return _objects(text[start:end] for start, end in zip(ends, ends[1:], strict=False))

    def _read_question(self, row: int, wording: Wording) -> None:
        content, statement = wording.content, self.statements[row]
        if content.definition.sentence is Sentence.TEXT and content.definition.has_one_key:
            self.answers[row] = content.gaps[0].answer.lower()
        elif calculations := calculations_of(wording.frame, content.gaps[0].answer):
            self.calculations[row] = calculations
            words = [_NUMBER if word.isdigit() else word for word in statement.given]
            self.statements[row] = Statement(words, words, [])
            self.questions[row] = " ".join(words[-10:])

    def _numbered(self, rows: list[list[str]]) -> tuple[np.ndarray, np.ndarray]:
        offsets = np.zeros(len(rows) + 1, dtype=np.int64)
        np.cumsum(np.fromiter(map(len, rows), np.int64, len(rows)), out=offsets[1:])
        return np.fromiter(map(self.vocabulary.__getitem__, chain.from_iterable(rows)), np.int32), offsets

    def _matrix(self, stems: np.ndarray, offsets: np.ndarray) -> sparse.csr_array:
        matrix = sparse.csr_array((np.ones(len(stems), dtype=bool), stems, offsets), shape=(len(self), COLUMNS))
        matrix.sum_duplicates()
        return matrix.astype(np.int8)


def _setting(wording: Wording) -> int:
    """What a question is about, if it names a passage or a picture. A gap's sentence stands on its own."""
    content = wording.content
    return hash((content.context, content.media)) if content.type != "gap" and (content.context or content.media) else 0


def _objects(values: Iterable[str]) -> np.ndarray:
    return np.array(list(values), dtype=object)
