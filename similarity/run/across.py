"""Step 5, search across sections: each exercise's nearest neighbours in the rest of the corpus."""

from dataclasses import asdict, dataclass

import numpy as np

from corpus.bulk import batches
from similarity import profiles
from similarity.engine.arrays import pack, positions, unpack
from similarity.engine.checkpoints import checkpoint
from similarity.engine.scores.features import scan_scores
from similarity.engine.scores.search import nearest_elsewhere
from similarity.engine.threads import slices
from similarity.models import Arrays, CrossResult, Pair, Part, Profile, Result, SectionResult
from similarity.run import publish
from similarity.run.corpus_features import CorpusFeatures, read_features, read_tags
from similarity.run.pair_rows import PairRow, Rules, Table, distinct_pairs, near_pairs, pair_rows, rival_pairs
from similarity.run.publish import Outcome
from similarity.run.read import Reader
from similarity.runs import across_fingerprint

NEIGHBOURS = 2
# With more changed exercises than this, searching anew is as quick as mending.
MENDING_LIMIT = 1000
_SCAN_ROWS = 50


@dataclass(frozen=True, eq=False)
class _Found:
    """What a pass found, and what the next one mends. Rows ascend by exercise id, and exercises are named by id."""

    exercises: np.ndarray
    revisions: np.ndarray
    sections: np.ndarray
    neighbours: np.ndarray
    scores: np.ndarray
    pairs: np.ndarray
    # The threshold and the protected differences.
    rules: np.ndarray


def search_part(part: Part, reader: Reader) -> None:
    """Bring the pairs across sections up to date. Stopped at a checkpoint, it has changed nothing on show."""
    corpus = part.run.corpus
    profile = profiles.active(corpus)
    rules, fingerprint = Rules.of(corpus), across_fingerprint(corpus)
    results = SectionResult.objects.current(corpus)
    pool = read_features(results.values_list("pk", flat=True))
    checkpoint(surely=True)
    pool = pool.take(_searched_rows(pool))
    present = CrossResult.objects.current(corpus).first()
    before = _stored(present, rules)
    changed = _changed(pool, before) if before else np.ones(len(pool), bool)
    if changed.sum() > MENDING_LIMIT:
        before = None
    checkpoint(surely=True)
    nearest = _mended(pool, before, changed) if before else _search(pool, np.arange(len(pool)))
    checkpoint()
    pairs, arrays = _pairs_and_arrays(pool, *nearest, rules)
    checkpoint(surely=True)
    if not (present and before):
        rows = _compared(pool, pairs, rules, reader)
        return _replace(part, profile, Outcome(CrossResult(**fingerprint), arrays, pairs={None: rows}))

    kept, kept_before = _in_both(pool, pairs, before.pairs, changed)
    checkpoint()
    rows = _compared(pool, pairs[~kept], rules, reader)
    with publish.locked(part, corpus):
        _drop(present, before.pairs[~kept_before])
        publish.add_pairs(Outcome(present, arrays, pairs={None: rows}))
        Arrays.objects.filter(result=present).update(scores=arrays.scores)
        Result.objects.filter(pk=present.pk).update(**fingerprint)
    return None


def _replace(part: Part, profile: Profile, outcome: Outcome) -> None:
    corpus = part.run.corpus
    publish.stage(part, profile, [outcome])
    with publish.locked(part, corpus):
        CrossResult.objects.current(corpus).update(current=False)
        Result.objects.filter(pk=outcome.result.pk).update(current=True)


def _searched_rows(pool: CorpusFeatures) -> np.ndarray:
    """By id, and without the copies that a section has of its own exercises."""
    order = np.argsort(pool.exercises)
    return order[~pool.is_copy[order]]


def _choices(rules: Rules) -> np.ndarray:
    return np.array([rules.threshold, rules.protected])


def _stored(result: Result | None, rules: Rules) -> _Found | None:
    found = _Found(**unpack(result.arrays.scores)) if result else None
    return found if found and len(found.exercises) and np.array_equal(found.rules, _choices(rules)) else None


def _changed(pool: CorpusFeatures, before: _Found) -> np.ndarray:
    """Which rows are new, edited or moved."""
    old = positions(before.exercises, pool.exercises)
    return (old < 0) | (before.revisions[old] != pool.revisions) | (before.sections[old] != pool.sections)


def _search(pool: CorpusFeatures, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return nearest_elsewhere(pool.features, pool.sections, pool.digests.tolist(), rows, NEIGHBOURS)


def _mended(pool: CorpusFeatures, before: _Found, changed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Search again for the changed exercises, for those that lost a neighbour, and for those that gain one."""
    old = positions(before.exercises, pool.exercises)
    neighbours, scores = positions(pool.exercises, before.neighbours[old].ravel()), before.scores[old]
    neighbours = neighbours.reshape(scores.shape)
    asked = changed | ((before.neighbours[old] >= 0) & ((neighbours < 0) | changed[neighbours])).any(axis=1)
    rows = np.flatnonzero(changed)
    for some in slices(len(rows), _SCAN_ROWS):
        offered = scan_scores(pool.features.take(rows[some]), pool.features)
        elsewhere = pool.sections[rows[some], None] != pool.sections
        asked |= (elsewhere & (offered > 0) & (offered >= scores[:, -1] - 1e-6)).any(axis=0)
    neighbours[asked], scores[asked] = _search(pool, np.flatnonzero(asked))
    return neighbours, scores


def _pairs_and_arrays(
    pool: CorpusFeatures, neighbours: np.ndarray, scores: np.ndarray, rules: Rules
) -> tuple[np.ndarray, Arrays]:
    """The pairs that get a row, and what the next pass mends."""
    rivals = rival_pairs(pool.questions, pool.exercises)
    rivals = rivals[pool.sections[rivals[:, 0]] != pool.sections[rivals[:, 1]]]
    pairs = distinct_pairs(near_pairs(neighbours, scores, 1, rules.threshold), rivals, pool.exercises)
    named = np.column_stack([pool.exercises[pairs[:, :2]], pairs[:, 2]])
    neighbour_ids = np.where(neighbours >= 0, pool.exercises[neighbours], -1)
    found = _Found(pool.exercises, pool.revisions, pool.sections, neighbour_ids, scores, named, _choices(rules))
    return pairs, Arrays(ids=b"", scores=pack(**asdict(found)), tags=b"", features=b"")


def _in_both(
    pool: CorpusFeatures, pairs: np.ndarray, before: np.ndarray, changed: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Which of the wanted pairs have their row already, and which of the earlier pairs those are."""
    earlier = np.column_stack([*(positions(pool.exercises, before[:, side]) for side in (0, 1)), before[:, 2]])
    stands = ((earlier[:, :2] >= 0) & ~np.append(changed, True)[earlier[:, :2]]).all(axis=1)
    keys, earlier_keys = (rows @ (2 * len(pool), 2, 1) for rows in (pairs, earlier))
    return np.isin(keys, earlier_keys[stands]), stands & np.isin(earlier_keys, keys)


def _compared(pool: CorpusFeatures, pairs: np.ndarray, rules: Rules, reader: Reader) -> list[PairRow]:
    used, places = np.unique(pairs[:, :2], return_inverse=True)
    pool = pool if len(used) == len(pool) else pool.take(used)
    pairs = np.column_stack([places.reshape(-1, 2), pairs[:, 2]])
    tags = read_tags(np.unique(pool.results).tolist(), pool.exercises)
    revisions = pool.revisions.tolist()
    ids, digests = pool.exercises.tolist(), pool.digests.tolist()
    table = Table(ids, revisions, digests, reader.contents(revisions), tags, pool.features)
    return [pair for *_, pair in pair_rows(table, pairs, rules)]


def _drop(result: Result, pairs: np.ndarray) -> None:
    unwanted = {(a, b) for a, b, _ in pairs.tolist()}
    for some in batches({a for a, _ in unwanted}):
        rows = Pair.objects.filter(a_id__in=some).values_list("pk", "result_id", "a_id", "b_id")
        for pks in batches([pk for pk, owner, a, b in rows if owner == result.pk and (a, b) in unwanted]):
            Pair.objects.filter(pk__in=pks).delete()
