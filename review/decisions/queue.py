"""Reading the queue of findings: its tiers, its entries in order, and how much of each is done."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from corpus import carried as carried_columns
from corpus.bulk import among
from corpus.models import Corpus, Exercise
from review.decisions.lookup import fetch, with_sections
from review.models import Entry, EntryMember
from review.tiers import TIER_OF, TIERS, Tally, tallies_of

Kind = Entry.Kind
State = Entry.State

SCOPES = {"all": "Anywhere", "within": "Within a section", "across": "Across sections"}


def entries(
    corpus: Corpus,
    tier: str = "",
    finding: str = "",
    scope: str = "all",
    section: int | None = None,
    level: str = "",
    carried: str = "",
    blind: bool = False,
) -> QuerySet[Entry]:
    """Waiting and done, in the queue's order. A `blind` reviewer gets none that would tell what a verdict was."""
    rows = corpus.entries.exclude(state=State.GONE)
    rows = rows.filter(by_verdict=False) if blind else rows.exclude(state=State.REPLACED)
    if tier:
        rows = rows.filter(kind__in=TIERS[tier].kinds)
    if finding:
        rows = rows.filter(kind=finding)
    if scope == "across":
        rows = rows.filter(is_across=True)
    elif scope == "within":
        # A repeat in another section may be revision. Conflicting keys are a mistake wherever they stand.
        rows = rows.filter(Q(is_within=True) | Q(kind=Kind.CONFLICT))
    if section or level or carried:
        exercises = exercises_in(corpus, section, level, carried)
        rows = rows.filter(pk__in=_members().filter(exercise__in=exercises).values("entry"))
    return rows.order_by("rank", "pk")


def exercises_in(corpus: Corpus, section: int | None = None, level: str = "", carried: str = "") -> QuerySet[Exercise]:
    """Those that the filters name, of the ones that are in some entry."""
    sections = corpus.sections.filter(Q(pk=section) if section else Q(), Q(level=level) if level else Q())
    members = EntryMember.objects.filter(exercise__section__in=sections).values("exercise")
    return carried_columns.having(Exercise.objects.filter(pk__in=members), carried)


def waiting(corpus: Corpus, **filters: Any) -> QuerySet[Entry]:
    return entries(corpus, **filters).filter(state=State.WAITING)


def in_state(rows: QuerySet[Entry], state: str) -> QuerySet[Entry]:
    """Those that are "waiting", or else those that are done."""
    return rows.filter(state=State.WAITING) if state == State.WAITING else rows.exclude(state=State.WAITING)


def tallies(rows: QuerySet[Entry]) -> list[Tally]:
    """One for each tier."""
    left, done, kept = Counter[str](), Counter[str](), Counter[str]()
    for kind, state, count in rows.order_by().values_list("kind", "state").annotate(count=Count("*")):
        (left if state == State.WAITING else done)[kind] += count
        kept[kind] += count if state == State.KEPT else 0
    return tallies_of(left, maybe_meant(rows).count() if left[Kind.DUPLICATE] else 0, done, kept)


def maybe_meant(rows: QuerySet[Entry]) -> QuerySet[Entry]:
    """Those that wait and are `Entry.may_be_meant`."""
    return rows.filter(kind=Kind.DUPLICATE, state=State.WAITING, rank__gte=Entry.MAYBE_MEANT_FROM)


def counts_by_section(rows: QuerySet[Entry], section_ids: Iterable[int] | None = None) -> dict[int, Counter[str]]:
    """For each section, or each of some, how many of these entries of each tier have a member in it."""
    if section_ids is None:
        found = _members().filter(entry__in=rows.order_by().values("pk"))
    else:
        # From the sections' exercises outwards, so that the rest of the queue is not read.
        found = _members().filter(Exists(rows.filter(pk=OuterRef("entry"))), exercise__section__in=among(section_ids))
    members = found.values_list("exercise__section", "entry__kind")
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for section_id, kind, count in members.annotate(Count("entry", distinct=True)):
        counts[section_id][TIER_OF[kind].name] += count
    return counts


def members_of(some: Iterable[Entry]) -> dict[int, list[int]]:
    """The ids of each entry's exercises. The others stand in its relation to the first."""
    members: dict[int, list[int]] = {entry.pk: [] for entry in some}
    rows = _members().filter(entry__in=among(members)).order_by("place")
    for entry_id, exercise_id in rows.values_list("entry", "exercise"):
        members[entry_id].append(exercise_id)
    return members


def exercises_of(corpus: Corpus, some: Iterable[Entry], most: int | None = None) -> dict[int, list[Exercise]]:
    """Each entry's members, or the first few, with their revisions and sections."""
    members = {pk: ids[:most] for pk, ids in members_of(some).items()}
    found = with_sections(fetch(corpus, (pk for ids in members.values() for pk in ids)))
    return {pk: [found[each] for each in ids if each in found] for pk, ids in members.items()}


def having(rows: QuerySet[Entry], exercise_ids: Iterable[int]) -> QuerySet[Entry]:
    """Those that have one of these exercises."""
    return rows.filter(pk__in=_members().filter(exercise__in=among(exercise_ids)).values("entry"))


def _members() -> QuerySet[EntryMember]:
    return EntryMember.objects.exclude(state=EntryMember.State.OUT)
