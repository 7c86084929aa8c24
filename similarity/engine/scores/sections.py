"""Everything that the pairs within one section say about it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from similarity.engine.arrays import Rows, json_array, json_value, pack, unpack
from similarity.engine.scores.features import RESOLUTION, Features, Products, cross_scores, pair_scores
from similarity.engine.scores.linkage import assembled, average_linkage, leaf_order, merges_of, neighbour_groups
from similarity.engine.scores.neighbours import best_columns, collapse, with_copies
from similarity.engine.scores.variety import effective_size
from similarity.engine.threads import in_threads, slices

BUCKET_EDGES = (0.10, 0.25, 0.50, 0.75)
NEIGHBOURS = 5
STRIP_LENGTH = 5
OVERVIEW_SIZE = 256
FULL_MATRIX_LIMIT = 3000
WHOLE_LINKAGE_LIMIT = 6000
GROUP_LIMIT = 3000
_TILE_CELLS = 4_000_000


@dataclass(frozen=True, eq=False)
class SectionScores:
    """Rows are places in learner order. The statistics are over all pairs, and 0 where there is none."""

    size: int
    mean: float
    median: float
    maximum: float
    # A score on an edge of BUCKET_EDGES counts in the bucket below it.
    pair_buckets: tuple[int, ...]
    nearest_buckets: tuple[int, ...]
    effective_size: float
    approximate_linkage: bool
    linkage: np.ndarray
    leaf_order: np.ndarray
    # Condensed, as SciPy has it. None past FULL_MATRIX_LIMIT.
    scores: np.ndarray | None
    # [0] in learner order and [1] in leaf order: each cell's highest pair, where place p falls in cell
    # p * OVERVIEW_SIZE // size. None up to OVERVIEW_SIZE exercises.
    overview: np.ndarray | None
    # Padded with -1 and 0.
    neighbours: np.ndarray
    neighbour_scores: np.ndarray
    # [row, k] is the score of row and row + k + 1, or 0 past the end.
    strip: np.ndarray
    ids: np.ndarray
    # For each row, the row of its exact copy with the lowest id: itself, for most.
    representatives: np.ndarray

    def stored_cells(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """From `scores`. Those on the diagonal mean nothing."""
        assert self.scores is not None
        low, high = np.minimum.outer(rows, columns), np.maximum.outer(rows, columns)
        return self.scores[low * (2 * self.size - low - 3) // 2 + high - 1]

    def to_bytes(self) -> bytes:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays = {name: value for name, value in values.items() if isinstance(value, np.ndarray)}
        return pack(facts=json_array({name: values[name] for name in values if name not in arrays}), **arrays)

    @staticmethod
    def from_bytes(data: bytes | memoryview) -> "SectionScores":
        values: dict[str, Any] = unpack(data)
        for name, value in json_value(values.pop("facts")).items():
            values[name] = tuple(value) if isinstance(value, list) else value
        return SectionScores(**{field.name: values[field.name] for field in fields(SectionScores)})


@dataclass(frozen=True, eq=False)
class _Pairs:
    """What either way of scoring finds. Scores `values[i]`, ascending, occur `counts[i]` times."""

    values: np.ndarray
    counts: np.ndarray
    nearest: tuple[np.ndarray, np.ndarray]
    linkage: np.ndarray
    effective_size: float
    square: np.ndarray | None


def score_section(features: Features, keys: Sequence[str], ids: Rows | None = None) -> SectionScores:
    """`keys` are the copy digests. The work is done in the order of `ids`, so the order of rows changes nothing."""
    size = len(features)
    ids = np.arange(size) if ids is None else np.asarray(ids, np.int64)
    if not size == len(keys) == len(ids):
        raise ValueError(f"{size} exercises came with {len(keys)} keys and {len(ids)} ids.")
    by_id = np.argsort(ids, kind="stable")
    ranks = np.argsort(by_id)
    firsts, sets = collapse([keys[row] for row in by_id.tolist()])
    distinct = features.take(by_id[firsts])
    whole = size <= WHOLE_LINKAGE_LIMIT
    tiles = None if whole else _Tiles(distinct)
    pairs = _in_tiles(tiles, firsts, sets) if tiles else _at_once(distinct, sets)

    linkage = pairs.linkage
    leaves = linkage[:, :2] < size
    linkage[:, :2][leaves] = by_id[linkage[:, :2][leaves].astype(int)]
    order = leaf_order(linkage, size)
    neighbours, neighbour_scores = with_copies(*pairs.nearest, firsts, sets)
    row_sets = sets[ranks]
    overview = None
    if size > OVERVIEW_SIZE:
        overview = _overview(tiles or _Tiles(distinct, pairs.square), row_sets, order)
    total = int(pairs.counts.sum())
    middle = np.searchsorted(np.cumsum(pairs.counts), [(total - 1) // 2, total // 2], "right")
    return SectionScores(
        size=size,
        mean=float(pairs.values.astype(float) @ pairs.counts / total) if total else 0.0,
        median=float(pairs.values[middle].mean()) if total else 0.0,
        maximum=float(pairs.values[-1]) if total else 0.0,
        pair_buckets=_buckets(pairs.values, pairs.counts),
        nearest_buckets=_buckets(neighbour_scores[: size if total else 0, 0]),
        effective_size=float(pairs.effective_size),
        approximate_linkage=not whole and len(distinct) > 1,
        linkage=linkage,
        leaf_order=order,
        scores=_condensed(pairs.square, row_sets) if pairs.square is not None and size <= FULL_MATRIX_LIMIT else None,
        overview=overview,
        neighbours=np.where(neighbours >= 0, by_id[neighbours], -1)[ranks].astype(np.int32),
        neighbour_scores=neighbour_scores[ranks],
        strip=_strip(distinct, pairs.square, row_sets),
        ids=ids,
        representatives=by_id[firsts[row_sets]].astype(np.int32),
    )


def _at_once(distinct: Features, sets: np.ndarray) -> _Pairs:
    square = _square(distinct)
    others = square.copy()
    np.fill_diagonal(others, 0)
    condensed = _condensed(square, sets)
    values, counts = np.unique(condensed, return_counts=True)
    nearest = best_columns(others, NEIGHBOURS)
    return _Pairs(values, counts, nearest, average_linkage(condensed), effective_size(square), square)


def _in_tiles(tiles: "_Tiles", firsts: np.ndarray, sets: np.ndarray) -> _Pairs:
    copies = np.bincount(sets)

    def scan(rows: slice) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        tile = tiles.scores(np.arange(rows.start, rows.stop))
        np.fill_diagonal(tile[:, rows], 0)
        return _tally(tile[:, rows.start :], copies[rows.start :]), *best_columns(tile, NEIGHBOURS)

    counts = np.zeros(RESOLUTION + 1, np.int64)
    counts[-1] = (copies * (copies - 1) // 2).sum()
    found = []
    for tally, *some in in_threads(scan, tiles.slices(len(firsts))):
        counts += tally
        found.append(some)
    neighbours, scores = (np.vstack(part) for part in zip(*found, strict=True))

    # Copies join first and then count as one. Groups join last, at the top, as strangers.
    merges = [(first, row, 0.0) for row, first in enumerate(firsts[sets].tolist()) if first != row]
    groups = neighbour_groups(neighbours, scores, GROUP_LIMIT)

    def link(group: np.ndarray) -> tuple[np.ndarray, float]:
        square = _square(tiles.features.take(group))
        return average_linkage(_condensed(square)), effective_size(square)

    variety = 0.0
    for group, (linkage, size) in zip(groups, in_threads(link, groups), strict=True):
        merges += merges_of(linkage, firsts[group])
        variety += size
    merges += [(firsts[groups[0][0]], firsts[group[0]], 1.0) for group in groups[1:]]
    occurring = np.flatnonzero(counts)
    values = occurring.astype(np.float32) / RESOLUTION
    return _Pairs(values, counts[occurring], (neighbours, scores), assembled(merges, len(sets)), variety, None)


class _Tiles:
    """Some rows at a time of the scores among distinct exercises."""

    def __init__(self, features: Features, square: np.ndarray | None = None) -> None:
        self.features = features
        self._read = Products(features.matrix, features.postings).scores if square is None else square.__getitem__

    def scores(self, rows: np.ndarray) -> np.ndarray:
        tile = self._read(rows)
        tile[np.arange(len(rows)), rows] = 1
        return tile

    @staticmethod
    def slices(size: int) -> list[slice]:
        return slices(size, max(_TILE_CELLS // size, 16))


def _tally(tile: np.ndarray, copies: np.ndarray) -> np.ndarray:
    """How many pairs have each score, right of the diagonal that starts at the tile's corner."""
    steps = np.rint(tile * RESOLUTION).astype(np.intp)
    steps[np.tril_indices(len(tile))] = RESOLUTION + 1
    weights = np.outer(copies[: len(tile)], copies).ravel() if copies.max() > 1 else None
    return np.bincount(steps.ravel(), weights, RESOLUTION + 2)[:-1].astype(np.int64, copy=False)


def _overview(tiles: _Tiles, sets: np.ndarray, order: np.ndarray) -> np.ndarray:
    size = len(sets)
    cells = np.arange(size) * OVERVIEW_SIZE // size
    edges = np.searchsorted(cells, np.arange(OVERVIEW_SIZE))
    orders = np.arange(size), order
    places = np.arange(size), np.argsort(order)

    def pool(rows: slice) -> list[np.ndarray]:
        tile = tiles.scores(sets[rows])
        pooled = []
        for columns, place in zip(orders, places, strict=True):
            arranged = tile.take(sets[columns], axis=1)
            arranged[np.arange(len(tile)), place[rows]] = 0
            pooled.append(np.maximum.reduceat(arranged, edges, axis=1))
        return pooled

    views = zip(*in_threads(pool, tiles.slices(size)), strict=True)
    return np.stack(
        [np.maximum.reduceat(np.vstack(view)[rows], edges) for view, rows in zip(views, orders, strict=True)]
    )


def _square(distinct: Features) -> np.ndarray:
    square = cross_scores(distinct, distinct)
    np.fill_diagonal(square, 1)
    return square


def _condensed(square: np.ndarray, sets: np.ndarray | None = None) -> np.ndarray:
    square = square if sets is None else square.take(sets, axis=0).take(sets, axis=1)
    return square[~np.tri(len(square), dtype=bool)]


def _strip(distinct: Features, square: np.ndarray | None, sets: np.ndarray) -> np.ndarray:
    following = np.arange(len(sets))[:, None] + np.arange(1, STRIP_LENGTH + 1)
    inside = following < len(sets)
    a, b = sets[np.nonzero(inside)[0]], sets[following[inside]]
    strip = np.zeros(following.shape, np.float32)
    strip[inside] = np.where(a == b, 1, pair_scores(distinct, a, b)) if square is None else square[a, b]
    return strip


def _buckets(scores: np.ndarray, counts: np.ndarray | None = None) -> tuple[int, ...]:
    buckets = np.searchsorted(np.array(BUCKET_EDGES, np.float32), scores)
    return tuple(np.bincount(buckets, counts, len(BUCKET_EDGES) + 1).astype(int).tolist())
