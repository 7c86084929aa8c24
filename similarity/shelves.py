"""The stored features of many sections, laid end to end."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from corpus.bulk import batches
from similarity.engine.arrays import unpack
from similarity.engine.features import Features
from similarity.engine.stopping import checkpoint
from similarity.models import Arrays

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
    results, sections = np.repeat(np.array(owners, np.int64).reshape(-1, 2), list(map(len, features)), axis=0).T
    columns = {name: np.concatenate([np.zeros(0, kind), *(one[name] for one in ids)]) for name, kind in _IDS.items()}
    return Shelf(results, sections, **columns, features=Features.concat(features))
