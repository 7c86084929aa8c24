"""Joining the families of different sections. Two centres' dot product is the mean score between their members."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from similarity.engine.arrays import Rows, offsets_of, owners
from similarity.engine.scores.features import Features, Products, cross_scores, csr, pair_scores
from similarity.engine.scores.terms import ANSWERS, HASH_BITS
from similarity.engine.threads import in_threads, slices

# Up to this many families, every two are compared.
EXACT_FAMILIES = 3000
# The most centres whose scores are held in one square.
LINKED_AT_ONCE = 4000
_TILE_ROWS = 256
_FAMILIES_AT_ONCE = 500
# Scores are float32, so one that equals the threshold may lie a hair below it.
_SLACK = 1e-7


@dataclass(frozen=True, slots=True)
class Joined:
    """`families` ascend. `score` is that of the last and weakest join."""

    families: tuple[int, ...]
    score: float


def centres_of(features: Features, members: Sequence[Rows]) -> Features:
    """The mean of each family's rows. Normalised, a loose family would seem closer to others than its members are."""

    def means(some: slice) -> Features:
        sizes = np.array([len(rows) for rows in members[some]])
        return _means(features.take(np.concatenate(members[some])), sizes, np.ones(sizes.sum()))

    return Features.concat(list(in_threads(means, slices(len(members), _FAMILIES_AT_ONCE))))


def neighbourhoods(
    centres: Features, sections: np.ndarray, threshold: float, hints: np.ndarray | None = None
) -> tuple[np.ndarray, float | None]:
    """A label for each family, such that no join crosses labels, and the score of the closest two of two sections.

    Two groups reach the threshold only if two of their families do. With `hints`, pairs of families that may be close,
    only those are tried, and all families with the same leading answer are put together untried.
    """
    if len(np.unique(sections)) < 2:
        return np.arange(len(centres)), None
    if hints is None:
        products = Products(centres.matrix, centres.postings)

        def close(tile: slice) -> tuple[np.ndarray, float]:
            scores = products.scores(tile)
            scores[sections[tile, None] == sections] = 0
            return (np.argwhere(reaches(scores, threshold)) + (tile.start, 0)).astype(np.int32), float(scores.max())

        links, highest = zip(*in_threads(close, slices(len(centres), _TILE_ROWS)), strict=True)
        return connected(len(centres), np.vstack(links)), max(highest)

    _, firsts, answers = np.unique(_leading_answers(centres), return_index=True, return_inverse=True)
    hints = hints[(answers[hints[:, 0]] != answers[hints[:, 1]]) & (sections[hints[:, 0]] != sections[hints[:, 1]])]
    scores = pair_scores(centres, *hints.T)
    alike = np.column_stack([np.arange(len(centres)), firsts[answers]])
    return connected(len(centres), np.vstack([alike, hints[reaches(scores, threshold)]])), float(scores.max(initial=0))


def join(
    centres: Features, sizes: np.ndarray, sections: np.ndarray, labels: np.ndarray, threshold: float
) -> tuple[list[Joined], float]:
    """The groups that span sections, and the score of the closest two families of two sections within a label."""
    # Ties fall by what the families hold, so the order in which they came changes nothing.
    order = np.lexsort((sizes, _fingerprints(centres), _leading_answers(centres), labels))
    found, closest = [], 0.0
    for rows in np.split(order, np.flatnonzero(np.diff(labels[order])) + 1):
        if len(rows) > 1 and np.ptp(sections[rows]):
            groups, highest = _join_among(centres, rows, sizes, sections, threshold)
            found += [group for group in groups if np.ptp(sections[list(group.families)])]
            closest = max(closest, highest)
    return sorted(found, key=lambda group: group.families), closest


def reaches(scores: np.ndarray, threshold: float) -> np.ndarray:
    return (scores >= threshold - _SLACK) & (scores > 0)


def connected(count: int, links: np.ndarray) -> np.ndarray:
    from scipy.sparse import coo_matrix, csgraph

    graph = coo_matrix((np.ones(len(links), bool), tuple(links.T)), shape=(count, count))
    return csgraph.connected_components(graph, directed=False)[1]


def _join_among(
    centres: Features, rows: np.ndarray, sizes: np.ndarray, sections: np.ndarray, threshold: float
) -> tuple[list[Joined], float]:
    """Too many for one square are joined in pieces, and what is left of the pieces is joined again."""
    groups, closest = [Joined((row,), 1.0) for row in rows.tolist()], 0.0
    held, weights = centres.take(rows), sizes[rows].astype(float)
    while True:
        pieces, merged = slices(len(groups), LINKED_AT_ONCE), []
        for piece in pieces:
            some = held if len(pieces) == 1 else held.take(np.arange(piece.start, piece.stop))
            scores, own = cross_scores(some, some), groups[piece]
            if len(groups) == len(rows):
                homes = sections[rows[piece]]
                closest = max(closest, float(scores.max(initial=0, where=homes[:, None] != homes)))
            for places, score in _link(scores, weights[piece].tolist(), threshold):
                families = sorted(family for place in places for family in own[place].families)
                merged.append(Joined(tuple(families), min(score, *(own[place].score for place in places))))
        if len(pieces) == 1 or len(merged) == len(groups):
            return merged, closest
        groups = merged
        members, counts = np.concatenate([one.families for one in groups]), [len(one.families) for one in groups]
        held = _means(centres.take(members), np.array(counts), sizes[members])
        weights = np.bincount(owners(offsets_of(counts)), sizes[members])


def _link(scores: np.ndarray, sizes: list[float], threshold: float) -> Iterator[tuple[list[int], float]]:
    """Join the closest two until none reach the threshold. Yields each group with its last score."""
    scores = np.maximum(scores, scores.T, dtype=float)
    np.fill_diagonal(scores, -np.inf)
    groups = {row: ([row], 1.0) for row in range(len(scores))}
    # A join never raises a row's best score, so a stale one is an upper bound, checked when its turn comes.
    best, least = scores.max(axis=1), max(threshold - _SLACK, _SLACK)
    while best[a := int(best.argmax())] >= least:
        b = int(scores[a].argmax())
        if (score := float(scores[a, b])) < best[a]:
            best[a] = score
            continue
        # The new centre is the weighted mean of the two, and so are its dot products.
        size = sizes[a] + sizes[b]
        scores[a] = scores[:, a] = scores[a] * (sizes[a] / size) + scores[b] * (sizes[b] / size)
        scores[:, b] = best[b] = -np.inf
        sizes[a], groups[a] = size, (groups[a][0] + groups.pop(b)[0], round(score, 6))
    yield from groups.values()


def _means(rows: Features, counts: np.ndarray, weights: np.ndarray) -> Features:
    """The weighted mean of each run of rows."""
    offsets = offsets_of(counts)
    shares = weights / np.repeat(np.add.reduceat(weights, offsets[:-1]), counts)
    means = csr(shares, np.arange(len(rows)), offsets, len(rows)) @ rows.matrix
    # Transposing twice sorts each row's terms, in less time than sorting takes.
    means = means.astype(np.float32).tocsc().tocsr()
    return Features(means.indptr.astype(np.int64), rows.vocabulary[0][means.indices], means.data)


def _leading_answers(centres: Features) -> np.ndarray:
    """Each centre's heaviest term of the answers. Families that drill one answer have the same."""
    places = np.flatnonzero(centres.terms >> HASH_BITS == ANSWERS)
    # The weight in the high bits and the term in the low ones, so that one maximum finds both.
    ranked = np.rint(centres.values[places] * 1000).astype(np.int64) << HASH_BITS
    leading = np.zeros(len(centres), np.int64)
    np.maximum.at(leading, owners(centres.offsets)[places], ranked | centres.terms[places] % (1 << HASH_BITS))
    return leading % (1 << HASH_BITS)


def _fingerprints(centres: Features) -> np.ndarray:
    sums = np.append(0, np.cumsum(centres.terms * np.rint(centres.values * 1000).astype(np.int64)))
    return np.diff(sums[centres.offsets])
