"""Search by topic."""

import re
import threading
from dataclasses import dataclass, field

import numpy as np
from cachetools import LRUCache
from django.db.models import F

from corpus.bulk import among
from corpus.content import normalise
from corpus.errors import Refused
from corpus.models import Corpus, Exercise
from similarity.embeddings import encoder, topic_index
from similarity.engine.threads import slices
from similarity.models import TopicIndex, Vector

MOST_HITS = 200
LONGEST_QUERY = 300
# Left in, these words would find the exercises that are about exercising.
_PREAMBLE = re.compile(r"^(?:exercises?|sentences?|übungen|sätze) (?:about|on|über|zum thema|zu[mr]?) (?=\S)", re.I)


@dataclass(frozen=True, slots=True)
class Hit:
    exercise_id: int
    similarity: float


@dataclass(frozen=True, eq=False)
class _Held:
    """An index's vectors in memory, in the order of their ids. Some may have been replaced since."""

    ids: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int64))
    exercises: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int64))
    values: np.ndarray = field(default_factory=lambda: np.zeros((0, 0), np.float32))


_held: LRUCache[tuple[object, ...], _Held] = LRUCache(2)
_lock = threading.Lock()


def search(corpus: Corpus, query: str, section: int | None = None, limit: int = MOST_HITS) -> list[Hit]:
    """The active exercises that are nearest to the topic, best first and then by id."""
    encoder.require()
    status = topic_index.status(corpus)
    if status.index is None or not status.index.revision:
        raise Refused("This corpus has not been prepared for search by topic.")
    if not status.is_searchable or (model := encoder.load()).revision != status.index.revision:
        raise Refused("This corpus was prepared with another version of the topic model. Prepare it again.")
    held = _vectors(status.index)
    if not len(held.ids):
        return []
    topic = model.encode([_PREAMBLE.sub("", normalise(query))])[0]
    # Not through BLAS, whose sums depend on a row's place and so would part equal vectors.
    scores = np.einsum("ij,j->i", held.values, topic).astype(float).round(4).clip(-1, 1)
    order = np.lexsort((held.exercises, -scores))
    if section is not None:
        inside = Exercise.objects.filter(section_id=section).values_list("pk", flat=True)
        order = order[np.isin(held.exercises[order], list(inside))]

    hits: list[Hit] = []
    standing = Vector.objects.filter(exercise__state=Exercise.State.ACTIVE, revision=F("exercise__revision"))
    for some in slices(len(order), 2 * MOST_HITS):
        rows = order[some]
        found = list(standing.filter(pk__in=among(held.ids[rows].tolist())).values_list("pk", flat=True))
        hits += [Hit(int(held.exercises[row]), float(scores[row])) for row in rows[np.isin(held.ids[rows], found)]]
        if len(hits) >= limit:
            break
    return hits[:limit]


def _vectors(index: TopicIndex) -> _Held:
    """Only the vectors that were made since the last search are read."""
    with _lock:
        held = _held.get(key := (index.pk, index.pinned), _Held())
        newer = index.vectors.filter(index__pinned=index.pinned, pk__gt=held.ids.max(initial=0)).order_by("pk")
        if rows := list(newer.values_list("pk", "exercise_id", "values")):
            ids, exercises, data = zip(*rows, strict=True)
            values = np.frombuffer(b"".join(data), "<f2").reshape(len(rows), -1)
            values = np.concatenate([held.values.reshape(-1, values.shape[1]), values], dtype=np.float32)
            held = _held[key] = _Held(np.append(held.ids, ids), np.append(held.exercises, exercises), values)
        return held
