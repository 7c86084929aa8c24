"""Which pairs get a row, and what the row says."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import orjson

from corpus.content import Content, normalise, options
from corpus.models import Corpus
from similarity.engine.arrays import plain
from similarity.engine.checkpoints import checkpoint
from similarity.engine.language.tags import Tags
from similarity.engine.pairs.comparison import compare
from similarity.engine.pairs.kinds import Kind
from similarity.engine.pairs.priority import shipped
from similarity.engine.scores.features import Features
from similarity.results import listed_from

# An exercise is checked for a conflict with this many others that ask the same question.
_RIVALS = 8
_PAIRS_AT_ONCE = 25_000


@dataclass(frozen=True)
class Rules:
    """What a corpus has chosen that its pairs depend on."""

    threshold: float
    protected: int

    @staticmethod
    def of(corpus: Corpus) -> "Rules":
        threshold, protected = Corpus.objects.values_list("threshold", "protected").get(pk=corpus.pk)
        return Rules(threshold, protected)


@dataclass(frozen=True, eq=False)
class Table:
    """Exercises with all that comparing them takes."""

    exercise_ids: Sequence[int]
    revision_ids: Sequence[int]
    digests: Sequence[Any]
    contents: Sequence[Content]
    tags: Tags
    features: Features


@dataclass(slots=True)
class PairRow:
    """A Pair's columns, since a model instance for each would cost more than comparing them."""

    a_id: int
    b_id: int
    revision_a_id: int
    revision_b_id: int
    score: float
    priority: float
    kind: str
    differences: int
    signals: bytes


def near_pairs(neighbours: np.ndarray, scores: np.ndarray, always: np.ndarray | int, threshold: float) -> np.ndarray:
    """Each row with its first `always` neighbours, and with the others that reach the threshold or nearly do."""
    wanted = (np.arange(neighbours.shape[1]) < always) | (scores >= listed_from(threshold))
    rows, ranks = np.nonzero(wanted & (neighbours >= 0))
    return np.column_stack([rows, neighbours[rows, ranks]])


def question_of(content: Content) -> int:
    """Equal for exercises with the same text and options, whose keys may conflict. 0 where there are no options."""
    if not any(gap.distractors for gap in content.gaps):
        return 0
    question = [content.language, normalise(content.text), [sorted(options(gap)) for gap in content.gaps]]
    return int.from_bytes(hashlib.blake2b(orjson.dumps(question), digest_size=7).digest())


def rival_pairs(questions: np.ndarray, exercise_ids: np.ndarray) -> np.ndarray:
    """Rows that ask the same question. A conflict among them can score too low to be anybody's neighbour."""
    rows = np.flatnonzero(questions)
    rows = rows[np.lexsort((exercise_ids[rows], questions[rows]))]
    firsts = np.searchsorted(questions[rows], questions[rows])
    earlier = firsts[:, None] + np.arange(_RIVALS)
    places, ranks = np.nonzero(earlier < np.arange(len(rows))[:, None])
    return np.column_stack([rows[places], rows[earlier[places, ranks]]])


def distinct_pairs(near: np.ndarray, rivals: np.ndarray, exercise_ids: np.ndarray) -> np.ndarray:
    """Each pair once, as its row with the lower id, its other row, and 1 if it is wanted only as a conflict."""
    pairs = np.vstack([near, rivals]).astype(np.int64)
    pairs = np.where(exercise_ids[pairs[:, :1]] < exercise_ids[pairs[:, 1:]], pairs, pairs[:, ::-1])
    _, firsts = np.unique(pairs[:, 0] * len(exercise_ids) + pairs[:, 1], return_index=True)
    return np.column_stack([pairs[firsts], firsts >= len(near)])


def pair_rows(table: Table, pairs: np.ndarray, rules: Rules) -> Iterator[tuple[int, int, PairRow]]:
    """Compare `distinct_pairs`, and give each pair's two rows with it."""
    ids, revisions = table.exercise_ids, table.revision_ids
    for start in range(0, len(pairs), _PAIRS_AT_ONCE):
        checkpoint()
        some = pairs[start : start + _PAIRS_AT_ONCE]
        found = compare(
            table.contents, table.tags, table.features, some[:, 0], some[:, 1], table.digests, rules.protected
        )
        columns = (some, plain(found.score), shipped().priority(found.signals), found.differences)
        for (a, b, only_conflict), score, priority, differences, kind, signals in zip(
            *(column.tolist() for column in columns), map(str, found.kind), found.signals, strict=True
        ):
            if not only_conflict or kind == Kind.CONFLICT:
                links = ids[a], ids[b], revisions[a], revisions[b]
                yield a, b, PairRow(*links, score, priority, kind, differences, signals.tobytes())
