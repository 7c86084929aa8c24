"""Every section of a corpus with its figures, and what they add up to."""

from collections import Counter
from dataclasses import dataclass, field
from operator import attrgetter

from django.db.models import Count, F, FilteredRelation, Q, QuerySet

from corpus.bulk import among
from corpus.models import Corpus, Exercise
from review import section_search
from review.decisions import queue
from review.decisions.lookup import rewritten
from review.decisions.pair_states import count_open
from review.models import Consensus, Entry
from review.tiers import TIERS
from similarity.models import Result

SORTS = ("title", "position", "size", "repetition", "mean", "maximum", "closeness", "open_pairs", *TIERS)
MOST_FINDINGS_FIRST = "-fix"
WORST_FIRST = "-repetition"


@dataclass(slots=True)
class Row:
    id: int
    title: str
    level: str
    position: int
    result_id: int | None
    is_current: bool
    size: int
    effective_size: float
    mean: float
    maximum: float
    closeness: float
    # Counted only for the rows on show, or to sort by.
    open_pairs: int = 0
    # Its exercises now, where `size` is of its last result. Counted in the same way.
    in_use: int = 0
    # The waiting findings of each tier that have a member in it. They too are counted only for the rows on show.
    findings: Counter[str] = field(default_factory=Counter, kw_only=True)

    @property
    def repetition(self) -> float:
        """How much its exercises resemble each other. A drill is meant to."""
        return max(1 - self.effective_size / self.size, 0) if self.size else 0


@dataclass(frozen=True)
class Progress:
    retired: int
    rewritten: int
    judged: int


def progress(corpus: Corpus) -> Progress:
    return Progress(
        retired=corpus.exercises.filter(state="retired").count(),
        rewritten=rewritten(corpus.exercises.all()).count(),
        judged=Consensus.objects.filter(corpus=corpus).values("a", "b").distinct().count(),
    )


def rows(corpus: Corpus) -> list[Row]:
    """In learner order. A section that has no result yet has zeros."""
    sections = corpus.sections.alias(result=FilteredRelation("results", condition=Q(results__current=True)))
    figures = (f"result__{name}" for name in ("size", "effective_size", "mean", "maximum", "closeness"))
    listed = sections.values_list("id", "title", "level", "result__id", F("version") - F("result__version"), *figures)
    return [
        Row(pk, title, level, place, result, behind == 0, *(value or 0 for value in values))
        for place, (pk, title, level, result, behind, *values) in enumerate(listed, 1)
    ]


def count_findings(some: list[Row], waiting: QuerySet[Entry]) -> None:
    counts = queue.counts_by_section(waiting, [row.id for row in some])
    for row in some:
        row.findings = counts[row.id]


def count_exercises(some: list[Row]) -> None:
    behind = Exercise.objects.active().filter(section__in=among(row.id for row in some if not row.is_current))
    counts = dict(behind.values_list("section").annotate(Count("pk")))
    for row in some:
        row.in_use = row.size if row.is_current else counts.get(row.id, 0)


def arranged(all_rows: list[Row], search: str, sort: str, waiting: QuerySet[Entry]) -> list[Row]:
    matches = section_search.matcher(search)
    found = [row for row in all_rows if matches(row.title, row.level)]
    name = sort.removeprefix("-")
    if name == "open_pairs":
        count_open_pairs(found)
    if name == "size":
        count_exercises(found)
        name = "in_use"
    if name in TIERS:
        counts = queue.counts_by_section(waiting.filter(kind__in=TIERS[name].kinds))
        return sorted(found, key=lambda row: (counts[row.id][name], row.repetition), reverse=sort != name)
    key = (lambda row: row.title.casefold()) if name == "title" else attrgetter(name)
    return sorted(found, key=key, reverse=sort.startswith("-"))


def with_results(shown: list[Row]) -> list[tuple[Row, Result | None]]:
    results = Result.objects.in_bulk([row.result_id for row in shown if row.result_id])
    return [(row, results.get(row.result_id)) for row in shown]


def count_open_pairs(some: list[Row]) -> None:
    counts = count_open(row.result_id for row in some if row.result_id)
    for row in some:
        row.open_pairs = counts.get(row.result_id or 0, 0)
