"""Who belongs to a family."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from corpus.errors import Refused
from corpus.models import Corpus, Exercise
from review.decisions.lookup import fetch, place_of, with_sections
from review.families.across import around
from similarity import results

# The different texts on one screen. Each may have any number of copies.
MAX_TEXTS = 120
# In a list of members that is given. Copies that were rewritten since the analysis can add texts to a full screen.
MAX_NAMED_TEXTS = 300


@dataclass(frozen=True)
class Left:
    """What a family has beyond its members on the screen."""

    texts: int = 0
    copies: int = 0


def of(
    corpus: Corpus,
    exercise: Exercise,
    cut: float | None = None,
    ids: Sequence[int] | None = None,
    across: bool = False,
    most: int | None = None,
) -> tuple[list[Exercise], Left]:
    """The active members in learner order. `ids` replace the exercise's cluster. Past `most`, copies are left out."""
    ids, left = (ids, Left()) if ids else _across(corpus, exercise) if across else _cluster(corpus, exercise, cut, most)
    members = [one for one in with_sections(fetch(corpus, ids)).values() if one.is_active]
    if len({one.current.digest for one in members}) > MAX_NAMED_TEXTS:
        raise Refused(f"These are more than {MAX_NAMED_TEXTS} different texts, which is the limit for one decision.")
    return sorted(members, key=place_of), left


def _across(corpus: Corpus, exercise: Exercise) -> tuple[list[int], Left]:
    """The ids in its family across sections, the largest sections' first."""
    family = around(corpus, exercise.pk)
    branches = family.branches.order_by("place").values_list("members", flat=True) if family else []
    ids = [pk for members in branches for pk in members]
    return ids[:MAX_NAMED_TEXTS], Left(max(len(ids) - MAX_NAMED_TEXTS, 0))


def _cluster(corpus: Corpus, exercise: Exercise, cut: float | None, most: int | None) -> tuple[list[int], Left]:
    loaded = results.load_many([exercise.section_id]).get(exercise.section_id)
    if not loaded or (row := loaded.row_of.get(exercise.pk)) is None:
        return [], Left()
    rows = _branch(loaded.scores.linkage, row, corpus.threshold if cut is None else cut)
    texts = np.unique(loaded.scores.representatives[rows])
    if len(texts) > MAX_TEXTS:
        nearest = texts[np.argsort(-loaded.cells([row], texts)[0], kind="stable")[:MAX_TEXTS]]
        rows = rows[np.isin(loaded.scores.representatives[rows], nearest)]
    # The first of each text comes before any copy.
    rows = np.sort(rows)
    is_copy = np.ones(len(rows), bool)
    is_copy[np.unique(loaded.scores.representatives[rows], return_index=True)[1]] = False
    shown = rows[np.argsort(is_copy, kind="stable")[:most]]
    return loaded.scores.ids[shown].tolist(), Left(max(len(texts) - MAX_TEXTS, 0), len(rows) - len(shown))


def _branch(linkage: np.ndarray, row: int, cut: float) -> np.ndarray:
    size = len(linkage) + 1
    # As in the engine's own cut, a score that equals it may lie a hair below.
    joins = np.flatnonzero(linkage[:, 2] <= 1 - cut + 1e-7)
    children = linkage[:, :2].astype(int)
    parents = np.full(2 * size - 1, -1)
    parents[children[joins]] = size + joins[:, None]
    while parents[row] >= 0:
        row = parents[row]
    leaves, waiting = [], [row]
    while waiting:
        if (node := waiting.pop()) < size:
            leaves.append(node)
        else:
            waiting += children[node - size].tolist()
    return np.array(leaves)
