"""Who belongs to a family."""

from collections.abc import Sequence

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


def of(
    corpus: Corpus, exercise: Exercise, cut: float | None = None, ids: Sequence[int] | None = None, across: bool = False
) -> tuple[list[Exercise], int]:
    """The active members in learner order, and the number of further texts. `ids` replace the exercise's cluster."""
    ids, more = (ids, 0) if ids else _across(corpus, exercise) if across else _cluster(corpus, exercise, cut)
    members = [one for one in with_sections(fetch(corpus, ids)).values() if one.is_active]
    if len({one.current.digest for one in members}) > MAX_NAMED_TEXTS:
        raise Refused(f"These are more than {MAX_NAMED_TEXTS} different texts, which is the limit for one decision.")
    return sorted(members, key=place_of), more


def _across(corpus: Corpus, exercise: Exercise) -> tuple[list[int], int]:
    """The ids in its family across sections, the largest sections' first, and the number that do not fit."""
    family = around(corpus, exercise.pk)
    branches = family.branches.order_by("place").values_list("members", flat=True) if family else []
    ids = [pk for members in branches for pk in members]
    return ids[:MAX_NAMED_TEXTS], max(len(ids) - MAX_NAMED_TEXTS, 0)


def _cluster(corpus: Corpus, exercise: Exercise, cut: float | None) -> tuple[list[int], int]:
    """The ids in the exercise's cluster, and the number of further texts that do not fit on the screen."""
    loaded = results.load_many([exercise.section_id]).get(exercise.section_id)
    if not loaded or (row := loaded.row_of.get(exercise.pk)) is None:
        return [], 0
    rows = _branch(loaded.scores.linkage, row, corpus.threshold if cut is None else cut)
    texts = np.unique(loaded.scores.representatives[rows])
    if len(texts) > MAX_TEXTS:
        nearest = texts[np.argsort(-loaded.cells([row], texts)[0], kind="stable")[:MAX_TEXTS]]
        rows = rows[np.isin(loaded.scores.representatives[rows], nearest)]
    return loaded.scores.ids[rows].tolist(), max(len(texts) - MAX_TEXTS, 0)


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
