"""Publish: results are written in short transactions while nobody sees them, and then shown in one step."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from django.db import transaction

from corpus import jobs
from corpus.bulk import batches, insert_rows, reserve_ids
from corpus.models import Corpus, Job, Section
from similarity.engine.checkpoints import checkpoint
from similarity.models import Arrays, Family, Pair, Profile, Result, Tagging
from similarity.run.pair_rows import PairRow

_ROWS_AT_ONCE = 12_000
_RESULTS_AT_ONCE = 150
_PAIR_COLUMNS = ("corpus_id", "result_id", "section_id", "family_id", *PairRow.__slots__)
_pair_values = attrgetter(*PairRow.__slots__)


class FamilyRow(NamedTuple):
    """A Family's columns, since model instances would cost more than finding the families."""

    members: str
    size: int
    mean: float
    centre_id: int
    weakest_a_id: int
    weakest_b_id: int
    weakest_score: float
    summary: str


@dataclass(eq=False)
class Outcome:
    """Unsaved rows. `pairs` are listed under the place in `families` of the family that has both, or under None."""

    result: Result
    arrays: Arrays
    families: list[FamilyRow] = field(default_factory=list)
    pairs: dict[int | None, list[PairRow]] = field(default_factory=lambda: defaultdict(list))


@contextmanager
def locked(job: Job, corpus: Corpus) -> Iterator[None]:
    """A transaction that neither a person's action nor another attempt at the job can cross."""
    with transaction.atomic():
        corpus.lock()  # Before the job's row, as people's actions take them, or the two could deadlock.
        jobs.hold(job)
        yield


def stage(job: Job, profile: Profile, outcomes: Sequence[Outcome]) -> None:
    """Save results unseen. Arrays come last, so a result that has them is whole."""
    for outcome in outcomes:
        outcome.result.corpus_id, outcome.result.profile = profile.corpus_id, profile
    _create(job, [outcome.result for outcome in outcomes], _ROWS_AT_ONCE)
    for outcome in outcomes:
        outcome.arrays.result = outcome.result
    family_ids = _insert_families(job, outcomes)
    pairs = [row for outcome in outcomes for row in _rows_of(outcome, family_ids)]
    # By priority, so that a batch writes one stretch of that index and not every page. Ties keep their order.
    pairs.sort(key=itemgetter(_PAIR_COLUMNS.index("priority")), reverse=True)
    for rows in batches(pairs, _ROWS_AT_ONCE):
        checkpoint()
        with jobs.publishing(job):
            insert_rows(Pair, _PAIR_COLUMNS, rows)
    _create(job, [outcome.arrays for outcome in outcomes], _RESULTS_AT_ONCE)


def add_pairs(outcome: Outcome) -> None:
    """Of an outcome that has no families."""
    insert_rows(Pair, _PAIR_COLUMNS, _rows_of(outcome, {}))


def show(result_ids: Iterable[int]) -> None:
    """Put staged results in the place of their sections' present ones. Call it `locked`."""
    for some in batches(result_ids):
        results = Result.objects.filter(pk__in=some)
        sections = results.values("section_id")
        Result.objects.filter(section_id__in=sections, current=True).update(current=False)
        results.update(current=True)
        Tagging.objects.filter(section_id__in=sections).delete()


def hide_removed(job: Job, corpus: Corpus) -> None:
    """Take the results of sections that no longer exist off show."""
    removed = Section.everything.filter(corpus=corpus, hidden=True)
    if (results := Result.objects.filter(section__in=removed, current=True)).exists():
        with locked(job, corpus):
            results.update(current=False)


def _create(job: Job, rows: Sequence[Result | Arrays], at_once: int) -> None:
    for some in batches(rows, at_once):
        with jobs.publishing(job):
            type(some[0]).objects.bulk_create(some)  # type: ignore[arg-type]


def _insert_families(job: Job, outcomes: Sequence[Outcome]) -> dict[int, list[int]]:
    """Returns the ids of each result's families."""
    ids = defaultdict(list)
    for some in batches(((one.result, family) for one in outcomes for family in one.families), _ROWS_AT_ONCE):
        with jobs.publishing(job):
            rows = []
            for pk, (result, family) in zip(reserve_ids(Family, len(some)), some, strict=True):
                ids[result.pk].append(pk)
                rows.append((pk, result.corpus_id, result.pk, result.section_id, *family))
            insert_rows(Family, ("id", "corpus_id", "result_id", "section_id", *FamilyRow._fields), rows)
    return ids


def _rows_of(outcome: Outcome, family_ids: Mapping[int, Sequence[int]]) -> Iterator[tuple[Any, ...]]:
    result = outcome.result
    for place, pairs in outcome.pairs.items():
        links = (
            result.corpus_id,
            result.pk,
            result.section_id,
            None if place is None else family_ids[result.pk][place],
        )
        for pair in pairs:
            yield links + _pair_values(pair)
