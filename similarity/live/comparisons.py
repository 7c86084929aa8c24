"""Comparing exercises and drafts in the process that asks, with stored tags wherever there are any."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from django.db.models import prefetch_related_objects

from corpus.bulk import batches
from corpus.content import Content
from corpus.models import Corpus, Exercise, Section
from similarity import profiles, results
from similarity.engine.arrays import plain
from similarity.engine.language.scored_text import find_lead_ins
from similarity.engine.language.tags import Tags
from similarity.engine.pairs.comparison import compare
from similarity.engine.pairs.explanation import Explanation, explain
from similarity.engine.pairs.kinds import Difference, Kind
from similarity.engine.pairs.priority import shipped
from similarity.engine.scores.features import Features, cross_scores, vectorise
from similarity.engine.scores.profile import BLOCKS
from similarity.engine.threads import slices
from similarity.live.index import index_of
from similarity.models import Profile
from similarity.run.tag import tag_contents

_DRAFTS_AT_ONCE = 128


@dataclass(frozen=True, slots=True)
class Comparison:
    """`blocks` sum to `score`. `signals` are the pair model's inputs, as a Pair stores them."""

    score: float
    blocks: dict[str, float]
    kind: Kind
    differences: Difference
    priority: float
    signals: bytes
    profile_number: int


@dataclass(frozen=True, slots=True)
class Match:
    exercise: Exercise
    comparison: Comparison


@dataclass(frozen=True, eq=False)
class Texts:
    """Contents that are ready to be compared with each other, by their places."""

    corpus: Corpus
    profile: Profile
    contents: Sequence[Content]
    tags: Tags

    @cached_property
    def features(self) -> Features:
        return vectorise(self.tags, profiles.fitted(self.profile))

    @cached_property
    def scores(self) -> np.ndarray:
        """Each against each."""
        return cross_scores(self.features, self.features)

    def compare(self, pairs: Sequence[tuple[int, int]]) -> list[Comparison]:
        if not pairs:
            return []
        a, b = np.array(pairs).T
        found = compare(self.contents, self.tags, self.features, a, b, protected=self.corpus.protected)
        columns = (plain(found.score), found.blocks, found.differences, shipped().priority(found.signals))
        return [
            Comparison(
                score, _parts(blocks, score), kind, Difference(bits), priority, signals.tobytes(), self.profile.number
            )
            for score, blocks, bits, priority, kind, signals in zip(
                *(column.tolist() for column in columns), found.kind, found.signals, strict=True
            )
        ]

    def explain(self, a: int, b: int) -> tuple[Comparison, Explanation]:
        return self.compare([(a, b)])[0], explain(self.contents, self.tags, a, b)

    def __add__(self, other: "Texts") -> "Texts":
        return Texts(self.corpus, self.profile, [*self.contents, *other.contents], Tags.concat([self.tags, other.tags]))


@dataclass(frozen=True, eq=False)
class Nearest:
    # For each draft, the closest first.
    matches: list[list[Match]]
    # `drafts.scores` and `drafts.compare` set the drafts against each other.
    drafts: Texts
    # Active exercises that were not searched, because a large change is still being analysed.
    unseen: int


def compare_exercises(corpus: Corpus, pairs: Iterable[tuple[Exercise, Exercise]]) -> list[Comparison]:
    """Any exercises of the corpus, as they read now: across sections, retired, or not analysed yet."""
    pairs = list(pairs)
    exercises = {(one.pk, one.revision_id): one for pair in pairs for one in pair}
    places = {key: place for place, key in enumerate(exercises)}
    texts = texts_of(corpus, list(exercises.values()))
    return texts.compare([(places[a.pk, a.revision_id], places[b.pk, b.revision_id]) for a, b in pairs])


def explain_pair(corpus: Corpus, a: Exercise, b: Exercise) -> tuple[Comparison, Explanation]:
    return texts_of(corpus, [a, b]).explain(0, 1)


def nearest(
    corpus: Corpus, drafts: Sequence[Content], section: Section | None = None, k: int = 5, exclude: Iterable[int] = ()
) -> Nearest:
    """Each draft's k nearest active exercises, in one section or anywhere, leaving out the ids in `exclude`."""
    profile = profiles.active(corpus)
    # A lead-in that the drafts share would be found on their import too.
    lead_ins = profiles.fitted(profile).lead_ins | find_lead_ins(drafts)
    own = Texts(corpus, profile, drafts, tag_contents(drafts, lead_ins))
    index = index_of(corpus, profile)
    eligible = (index.exercises > 0) & ~np.isin(index.exercises, list(exclude))
    if section:
        eligible &= index.sections == section.pk
    found = [
        _best(scores * eligible, index.exercises, k)
        for some in slices(len(drafts), _DRAFTS_AT_ONCE)
        for scores in index.scores(own.features.take(range(some.start, some.stop)))
    ]

    stored = Exercise.objects.active().select_related("revision", "section")
    exercises = [one for some in batches({pk for ids in found for pk in ids}) for one in stored.filter(pk__in=some)]
    places = {exercise.pk: place for place, exercise in enumerate(exercises, len(drafts))}
    pairs = [(draft, places[pk]) for draft, ids in enumerate(found) for pk in ids if pk in places]
    matches: list[list[Match]] = [[] for _ in drafts]
    both = own + texts_of(corpus, exercises, profile)
    for (draft, place), comparison in zip(pairs, both.compare(pairs), strict=True):
        matches[draft].append(Match(exercises[place - len(drafts)], comparison))
    return Nearest(matches, own, index.unseen)


def texts_of(corpus: Corpus, exercises: Sequence[Exercise], profile: Profile | None = None) -> Texts:
    """In the order given, with stored tags wherever the revision has been analysed."""
    profile = profile or profiles.active(corpus)
    for some in batches(exercises, 500):
        prefetch_related_objects(some, "revision")
    loaded = results.load_many(exercise.section_id for exercise in exercises)
    stored: dict[int, dict[int, int]] = defaultdict(dict)
    others = []
    for place, exercise in enumerate(exercises):
        section = loaded.get(exercise.section_id)
        row = section.row_of.get(exercise.pk) if section else None
        if section and row is not None and section.revision_ids[row] == exercise.revision_id:
            stored[exercise.section_id][place] = row
        else:
            others.append(place)
    parts = [loaded[pk].tags.take(list(rows.values())) for pk, rows in stored.items()]
    if others:
        homes = [loaded[pk] for pk in {exercises[place].section_id for place in others} & loaded.keys()]
        parts.append(_tagged(corpus, profile, [exercises[place].content for place in others], homes).tags)
    order = np.argsort([*(place for rows in stored.values() for place in rows), *others])
    return Texts(corpus, profile, [exercise.content for exercise in exercises], Tags.concat(parts).take(order))


def _tagged(corpus: Corpus, profile: Profile, contents: Sequence[Content], homes: Iterable[results.Loaded]) -> Texts:
    known = Tags.concat([loaded.tags for loaded in homes])
    return Texts(corpus, profile, contents, tag_contents(contents, profiles.fitted(profile).lead_ins, known))


def _best(scores: np.ndarray, exercise_ids: np.ndarray, k: int) -> list[int]:
    """Of equal scores the lowest id wins."""
    least = np.partition(scores, -k)[-k] if len(scores) > k else 0
    columns = np.flatnonzero((scores >= least) & (scores > 0))
    return exercise_ids[columns[np.lexsort((exercise_ids[columns], -scores[columns]))[:k]]].tolist()


def _parts(blocks: list[float], score: float) -> dict[str, float]:
    """Scaled by what rounding did to the score, so that they still sum to it."""
    scale = score / total if (total := sum(blocks)) else 0
    return {name: part * scale for name, part in zip(BLOCKS, blocks, strict=True)}
