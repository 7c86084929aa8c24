"""A bank's statements as arrays."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

import numpy as np
from scipy import sparse

from corpus.exercise_types import Sentence
from similarity.engine.findings.calculations import calculations_of
from similarity.engine.findings.vocabulary import Vocabulary
from similarity.engine.findings.wording import Role, Statement, Wording
from similarity.engine.findings.words import has_characters, is_character, names_in

GIVEN, ASKED = 1, 2

_COLUMNS = 2**30
_ANY_NUMBER = "#"
_QUESTIONS = (Sentence.QUESTION, Sentence.TEXT, Sentence.BOTH)
# So many words at the end of a word problem are taken for its question.
_ENDING = 10


class Table:
    """A row for each statement of these exercises. `places` become the rows' `owners`."""

    def __init__(self, places: Sequence[int], wordings: Sequence[Wording], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        counts = np.array([len(wording.statements) for wording in wordings], dtype=int)
        rows = [statement for wording in wordings for statement in wording.statements]
        self.owners = np.repeat(np.array(places, dtype=np.int64), counts)
        self.roles = np.array([row.role for row in rows], dtype=np.int8)
        self.languages = np.repeat([hash(wording.content.language) for wording in wordings], counts)
        self.gap_counts = np.repeat([len(wording.content.gaps) for wording in wordings], counts)
        self.answers = _objects(" ".join(row.asked) for row in rows)
        self.is_question = np.zeros(len(rows), dtype=bool)
        # What a question is about, if that is a passage or a picture. A sentence stands on its own.
        self.settings = np.zeros(len(rows), dtype=np.int64)
        self.calculations = np.zeros(len(rows), dtype=np.int16)
        self.names: dict[int, list[str]] = {}
        self.endings = np.full(len(rows), "", dtype=object)
        for row, wording in zip(np.flatnonzero(self.roles == Role.WHOLE).tolist(), wordings, strict=True):
            if wording.content.definition.sentence in _QUESTIONS:
                rows[row] = self._read_question(row, wording)
        self.texts = _objects(" ".join(row.words) for row in rows)
        self.stems, self.offsets = self._numbered([row.words for row in rows])
        given, asked = [row.given for row in rows], [row.asked for row in rows]
        if has_characters("".join(self.texts)):
            given, asked = list(map(_with_pairs, given)), list(map(_with_pairs, asked))
        # Whether each stem of a row is GIVEN, ASKED or both.
        self.marks = self._matrix(given) * GIVEN + self._matrix(asked) * ASKED

    def __len__(self) -> int:
        return len(self.owners)

    def _read_question(self, row: int, wording: Wording) -> Statement:
        content, statement = wording.content, wording.statements[0]
        self.is_question[row], self.names[row] = True, names_in(wording.frame)
        self.settings[row] = hash((content.context, content.media)) if content.context or content.media else 0
        if content.definition.fixed_answers:
            self.answers[row] = content.gaps[0].answer.lower()
        elif calculations := calculations_of(wording.frame, content.gaps[0].answer):
            words = [_ANY_NUMBER if word.isdigit() else word for word in statement.given]
            self.calculations[row], self.endings[row] = calculations, " ".join(words[-_ENDING:])
            return Statement(words, words, [])
        return statement

    def _numbered(self, rows: list[list[str]]) -> tuple[np.ndarray, np.ndarray]:
        offsets = np.zeros(len(rows) + 1, dtype=np.int32)
        np.cumsum(np.fromiter(map(len, rows), np.int32, len(rows)), out=offsets[1:])
        return np.fromiter(map(self.vocabulary.__getitem__, chain.from_iterable(rows)), np.int32), offsets

    def _matrix(self, rows: list[list[str]]) -> sparse.csr_array:
        stems, offsets = self._numbered(rows)
        matrix = sparse.csr_array((np.ones(len(stems), dtype=bool), stems, offsets), shape=(len(self), _COLUMNS))
        matrix.sum_duplicates()
        return matrix.astype(np.int8)


def _with_pairs(words: list[str]) -> list[str]:
    """In a script without spaces, two characters in a row come nearer to a word than one."""
    return words + [one + other for one, other in pairwise(words) if is_character(one) and is_character(other)]


def _objects(values: Iterable[str]) -> np.ndarray:
    return np.array(list(values), dtype=object)
