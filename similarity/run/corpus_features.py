"""The stored features of many sections, laid end to end."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from corpus.bulk import among, batches
from similarity.engine.arrays import places_of, unpack
from similarity.engine.checkpoints import checkpoint
from similarity.engine.language.tags import Tags
from similarity.engine.scores.features import Features
from similarity.models import Arrays
from similarity.run.pair_rows import question_of
from similarity.run.read import SectionInput

_IDS: dict[str, Any] = {
    "exercises": np.int64,
    "revisions": np.int64,
    "digests": "S24",
    "questions": np.int64,
    "is_copy": bool,
}


@dataclass(frozen=True, eq=False)
class CorpusFeatures:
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

    def take(self, rows: np.ndarray) -> "CorpusFeatures":
        columns = {name: getattr(self, name)[rows] for name in ("results", "sections", *_IDS)}
        return CorpusFeatures(**columns, features=self.features.take(rows))


def ids_of(section: SectionInput) -> dict[str, np.ndarray]:
    """What is stored beside a section's features."""
    originals: dict[str, int] = {}
    for pk, digest in sorted(zip(section.exercise_ids, section.digests, strict=True)):
        originals.setdefault(digest, pk)
    columns = (
        section.exercise_ids,
        section.revision_ids,
        section.digests,
        [question_of(content) for content in section.contents],
        np.not_equal(section.exercise_ids, [originals[digest] for digest in section.digests]),
    )
    return {name: np.array(column, kind) for (name, kind), column in zip(_IDS.items(), columns, strict=True)}


def read_features(result_ids: Iterable[int]) -> CorpusFeatures:
    """A result that was cleared away in the meantime is left out."""
    owners, ids, features = [], [], []
    for some in batches(sorted(result_ids), 200):
        checkpoint()
        rows = Arrays.objects.filter(result_id__in=some).order_by("result_id")
        for *owner, own_ids, own_features in rows.values_list("result_id", "result__section_id", "ids", "features"):
            owners.append(owner)
            ids.append(unpack(own_ids))
            features.append(Features.from_bytes(own_features))
    return _laid_out(owners, ids, Features.concat(features))


def read_tags(result_ids: Iterable[int], exercise_ids: np.ndarray) -> Tags:
    """Of these exercises, which the results must hold."""
    stored = list(Arrays.objects.filter(result_id__in=among(result_ids)).values_list("ids", "tags"))
    exercises = np.concatenate([np.zeros(0, np.int64), *(unpack(ids)["exercises"] for ids, _ in stored)])
    return Tags.concat([Tags.from_bytes(tags) for _, tags in stored]).take(places_of(exercises, exercise_ids))


def _laid_out(
    owners: Sequence[Sequence[int]], ids: Sequence[dict[str, np.ndarray]], features: Features
) -> CorpusFeatures:
    sizes = [len(one["exercises"]) for one in ids]
    results, sections = np.repeat(np.array(owners, np.int64).reshape(-1, 2), sizes, axis=0).T
    columns = {name: np.concatenate([np.zeros(0, kind), *(one[name] for one in ids)]) for name, kind in _IDS.items()}
    return CorpusFeatures(results, sections, **columns, features=features)
