"""Step 6, join: the sections' families and lone exercises become corpus-wide ones."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import orjson
from django.db.models import TextField
from django.db.models.functions import Cast

from corpus.bulk import among, insert_rows, reserve_ids
from corpus.models import Corpus
from similarity.engine.arrays import offsets_of, pack, places_of, unpack
from similarity.engine.checkpoints import checkpoint
from similarity.engine.planning.summaries import summarise
from similarity.engine.scores import family_groups as engine
from similarity.engine.scores.features import Features
from similarity.models import (
    Arrays,
    Branch,
    CorpusFamily,
    CrossResult,
    Family,
    Joining,
    Pair,
    Part,
    Result,
    SectionResult,
)
from similarity.run import publish
from similarity.run.corpus_features import read_features, read_tags
from similarity.run.read import Reader
from similarity.runs import joining_fingerprint, latest_joining

# Two lone exercises are a pair, and no drill.
LEAST_MEMBERS = 3


@dataclass(frozen=True, slots=True)
class _Local:
    """A section's family, or a lone exercise. `key` changes with its members' texts; `members` has the centre first."""

    key: int
    result: int
    section: int
    members: list[int]


@dataclass(eq=False)
class _SectionFamilies:
    """Every section's families, in the order of their keys."""

    families: list[_Local]

    def __post_init__(self) -> None:
        self.keys = np.array([one.key for one in self.families], np.int64)
        self.sections = np.array([one.section for one in self.families], np.int64)
        self.sizes = np.array([len(one.members) for one in self.families], np.int64)
        self.members = np.array([pk for one in self.families for pk in one.members], np.int64)

    def centres(self) -> Features:
        pool = read_features({one.result for one in self.families})
        rows = places_of(pool.exercises, self.members)
        return engine.centres_of(pool.features, np.split(rows, offsets_of(self.sizes)[1:-1]))


def join_part(part: Part, _: Reader) -> None:
    """Bring the corpus-wide families up to date. Stopped at a checkpoint, it has changed nothing."""
    corpus = Corpus.objects.get(pk=part.run.corpus_id)
    across, before = CrossResult.objects.current(corpus).get(), latest_joining(corpus)
    fingerprint, local = joining_fingerprint(corpus), _SectionFamilies(_read_families(corpus, across))
    stored = dict(CorpusFamily.objects.filter(joining_id=across.pk).values_list("key", "pk"))
    keys = pack(keys=local.keys)
    checkpoint(surely=True)
    if before and (before.fingerprint["rules"], bytes(before.arrays)) == (fingerprint["rules"], keys):
        with publish.locked(part, corpus):
            Joining.objects.filter(pk=across.pk).update(fingerprint=fingerprint)
        return

    groups, closest = _join(local, across, corpus.threshold)
    checkpoint(surely=True)
    wanted = {
        _key([fingerprint["rules"], local.keys[list(group.families)].tolist()]): group
        for group in groups
        if local.sizes[list(group.families)].sum() >= LEAST_MEMBERS
    }
    new = {key: group for key, group in wanted.items() if key not in stored}
    summaries = _summaries([[local.families[i] for i in group.families] for group in new.values()])
    checkpoint(surely=True)

    joining = Joining(result=across, fingerprint=fingerprint, arrays=keys, compared=len(local.keys), made=len(wanted))
    joining.joined = sum(len(group.families) for group in wanted.values())
    joining.closest = None if wanted else closest
    with publish.locked(part, corpus):
        joining.save()
        CorpusFamily.objects.filter(pk__in=among(pk for key, pk in stored.items() if key not in wanted)).delete()
        _insert(joining, local, new, summaries)


def _join(local: _SectionFamilies, across: Result, threshold: float) -> tuple[list[engine.Joined], float | None]:
    """Also the score of the closest two, for the report where none join."""
    if len(np.unique(local.sections)) < 2:
        return [], None
    centres = local.centres()
    hints = _hints(local, across) if len(local.keys) > engine.EXACT_FAMILIES else None
    labels, closest = engine.neighbourhoods(centres, local.sections, threshold, hints)
    groups, closest_within = engine.join(centres, local.sizes, local.sections, labels, threshold)
    return groups, round(max(closest or 0, closest_within), 6)


def _hints(local: _SectionFamilies, across: Result) -> np.ndarray:
    """The pairs of families between which the search across sections found neighbours."""
    pairs = np.array(list(Pair.objects.filter(result=across).values_list("a_id", "b_id")), np.int64)
    places = places_of(local.members, pairs.ravel()).reshape(-1, 2)
    families = np.sort(np.repeat(np.arange(len(local.keys)), local.sizes)[places[(places >= 0).all(axis=1)]], axis=1)
    return np.column_stack(np.divmod(np.unique(families @ (len(local.keys), 1)), len(local.keys)))


def _read_families(corpus: Corpus, across: Result) -> list[_Local]:
    results, homes = SectionResult.objects.current(corpus), dict[int, tuple[int, int, int]]()
    for result, section, data in Arrays.objects.filter(result__in=results).values_list(
        "result", "result__section", "ids"
    ):
        checkpoint()
        ids = unpack(data)
        for pk, revision in zip(ids["exercises"].tolist(), ids["revisions"].tolist(), strict=True):
            homes[pk] = result, section, revision
    rows = Family.objects.filter(result__in=results).values_list("centre", Cast("members", TextField()))
    groups = [[centre, *sorted(set(orjson.loads(text)) - {centre})] for centre, text in rows]
    # A lone exercise can join only if its nearest neighbour in another section reaches the threshold.
    close = Pair.objects.filter(result=across, score__gte=corpus.threshold).values_list("a_id", "b_id")
    groups += [[pk] for pk in set().union(*close).difference(*groups) & homes.keys()]
    families = []
    for members in groups:
        checkpoint()
        result, section, _ = homes[members[0]]
        families.append(_Local(_key([section, [homes[pk][2] for pk in members]]), result, section, members))
    return sorted(families, key=lambda family: family.key)


def _summaries(groups: Sequence[Sequence[_Local]]) -> list[str]:
    if not groups:
        return []
    members = [sorted(pk for family in group for pk in family.members) for group in groups]
    tags = read_tags({family.result for group in groups for family in group}, np.concatenate(members))
    return [summarise(tags, range(*rows)) for rows in pairwise(offsets_of(list(map(len, members))).tolist())]


def _insert(
    joining: Joining, local: _SectionFamilies, groups: dict[int, engine.Joined], summaries: Sequence[str]
) -> None:
    families, branches = [], []
    for pk, (key, group), summary in zip(
        reserve_ids(CorpusFamily, len(groups)), groups.items(), summaries, strict=True
    ):
        own = sorted((local.families[i] for i in group.families), key=lambda one: (-len(one.members), one.members))
        size, sections = sum(len(one.members) for one in own), len({one.section for one in own})
        families.append((pk, joining.pk, key, size, sections, group.score, summary))
        for place, one in enumerate(own):
            branches.append((pk, place, one.section, one.members[0], orjson.dumps(one.members).decode()))
    insert_rows(CorpusFamily, ("id", "joining_id", "key", "size", "section_count", "score", "summary"), families)
    insert_rows(Branch, ("family_id", "place", "section_id", "centre_id", "members"), branches)


def _key(value: Any) -> int:
    return int.from_bytes(hashlib.blake2b(orjson.dumps(value), digest_size=8).digest(), signed=True)
