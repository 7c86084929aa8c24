"""The stored features of many sections, laid end to end."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from corpus.bulk import among, batches
from similarity.engine.arrays import places_of, unpack
from similarity.engine.language.tags import Tags
from similarity.engine.scores.features import Features
from similarity.engine.stopping import checkpoint
from similarity.models import Arrays
from similarity.pairing import question_of
from similarity.reading import Material

_IDS: dict[str, Any] = {
    "exercises": np.int64,
    "revisions": np.int64,
    "digests": "S24",
    "questions": np.int64,
    "is_copy": bool,
}


@dataclass(frozen=True, eq=False)
class Shelf:
    """One row for each exercise. `is_copy` marks all but one of a section's exact copies."""

    results: np.ndarray
    sections: np.ndarray
    exercises: np.ndarray
    revisions: np.ndarray
    digests: np.ndarray
    questions: np.ndarray
    is_copy: np.ndarray
    features: Features

    def __len__(self) -> int:
        return len(self.exercises)

    def take(self, rows: np.ndarray) -> "Shelf":
        columns = {name: getattr(self, name)[rows] for name in ("results", "sections", *_IDS)}
        return Shelf(**columns, features=self.features.take(rows))


def ids_of(material: Material) -> dict[str, np.ndarray]:
    """What is stored beside a section's features."""
    originals: dict[str, int] = {}
    for pk, digest in sorted(zip(material.exercise_ids, material.digests, strict=True)):
        originals.setdefault(digest, pk)
    columns = (
        material.exercise_ids,
        material.revision_ids,
        material.digests,
        [question_of(content) for content in material.contents],
        np.not_equal(material.exercise_ids, [originals[digest] for digest in material.digests]),
    )
    return {name: np.array(column, kind) for (name, kind), column in zip(_IDS.items(), columns, strict=True)}


def shelf_of(materials: Sequence[Material], features: Features) -> Shelf:
    """Of sections that have no results yet."""
    return _shelf([(0, one.section_id) for one in materials], [ids_of(one) for one in materials], features)


def read_shelf(result_ids: Iterable[int]) -> Shelf:
    """A result that was cleared away in the meantime is left out."""
    owners, ids, features = [], [], []
    for some in batches(sorted(result_ids), 200):
        checkpoint()
        rows = Arrays.objects.filter(result_id__in=some).order_by("result_id")
        for *owner, own_ids, own_features in rows.values_list("result_id", "result__section_id", "ids", "features"):
            owners.append(owner)
            ids.append(unpack(own_ids))
            features.append(Features.from_bytes(own_features))
    return _shelf(owners, ids, Features.concat(features))


def read_tags(result_ids: Iterable[int], exercise_ids: np.ndarray) -> Tags:
    """Of these exercises, which the results must hold."""
    stored = list(Arrays.objects.filter(result_id__in=among(result_ids)).values_list("ids", "tags"))
    exercises = np.concatenate([np.zeros(0, np.int64), *(unpack(ids)["exercises"] for ids, _ in stored)])
    return Tags.concat([Tags.from_bytes(tags) for _, tags in stored]).take(places_of(exercises, exercise_ids))


def _shelf(owners: Sequence[Sequence[int]], ids: Sequence[dict[str, np.ndarray]], features: Features) -> Shelf:
    sizes = [len(one["exercises"]) for one in ids]
    results, sections = np.repeat(np.array(owners, np.int64).reshape(-1, 2), sizes, axis=0).T
    columns = {name: np.concatenate([np.zeros(0, kind), *(one[name] for one in ids)]) for name, kind in _IDS.items()}
    return Shelf(results, sections, **columns, features=features)
