"""Families: the clusters of a section's linkage at a threshold."""

from dataclasses import dataclass

import numpy as np

from similarity.engine.scores.features import Features, cross_scores
from similarity.engine.scores.sections import SectionScores
from similarity.engine.threads import slices

_TILE_ROWS = 512


@dataclass(frozen=True, slots=True)
class Family:
    """`rows` ascend. `centre` is the member most like the others; `weakest` is the pair least alike."""

    rows: tuple[int, ...]
    mean: float
    weakest: tuple[int, int]
    weakest_score: float
    centre: int


def cut(section: SectionScores, features: Features, threshold: float) -> list[Family]:
    """The families of two or more, largest first, then closest. `features` are the section's, in learner order."""
    members = {row: [row] for row in range(section.size)}
    # Scores are float32, so one that equals the threshold may lie a hair below it.
    joins = section.linkage[section.linkage[:, 2] <= 1 - threshold + 1e-7, :2].astype(int)
    for cluster, (a, b) in enumerate(joins.tolist(), section.size):
        smaller, larger = sorted((members.pop(a), members.pop(b)), key=len)
        larger += smaller
        members[cluster] = larger
    families = [family_of(section, features, np.array(rows)) for rows in members.values() if len(rows) > 1]
    return sorted(families, key=lambda family: (-len(family.rows), -family.mean, section.ids[family.centre]))


def family_of(section: SectionScores, features: Features, rows: np.ndarray) -> Family:
    """Describe any two or more rows, such as the leaves of a branch. Ties go to the lowest id."""
    rows = rows[section.ids[rows].argsort(kind="stable")]
    # Most families are small, and for those a dictionary is several times quicker than np.unique.
    sets: dict[int, list[int]] = {}
    for row, representative in zip(rows.tolist(), section.representatives[rows].tolist(), strict=True):
        sets.setdefault(representative, []).append(row)
    distinct, copies = np.array([(some[0], len(some)) for some in sets.values()]).T
    held = features.take(distinct) if section.scores is None else None
    totals = np.empty(len(distinct))
    weakest_score, weakest = 1.0, rows[:2]
    for some in slices(len(distinct), _TILE_ROWS):
        if held is not None:
            tile = cross_scores(held if len(held) <= _TILE_ROWS else features.take(distinct[some]), held)
        else:
            tile = section.stored_cells(distinct[some], distinct)
        np.fill_diagonal(tile[:, some], 1)
        totals[some] = tile.astype(float) @ copies - 1
        a, b = divmod(int(tile.argmin()), len(distinct))
        if tile[a, b] < weakest_score:
            weakest_score, weakest = float(tile[a, b]), distinct[[some.start + a, b]]
    return Family(
        rows=tuple(sorted(rows.tolist())),
        mean=float(totals @ copies / (len(rows) * (len(rows) - 1))),
        weakest=(int(weakest[0]), int(weakest[1])),
        weakest_score=weakest_score,
        centre=int(distinct[totals.round(7).argmax()]),
    )
