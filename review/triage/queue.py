"""The triage queue: its entries in order, and the one that follows a given place."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When

from corpus.errors import Refused
from corpus.models import Corpus, Exercise, Member
from review.decisions.lookup import with_texts
from review.decisions.pair_states import JUDGED, WAITING, PairState, in_state
from similarity.engine.pairs.kinds import Kind
from similarity.models import Family, Pair

_SMALL_SECTION = 2000

STATES = {"waiting": "Waiting", "judged": "Judged"} | {
    value: label for value, label in PairState.choices if value not in (PairState.OPEN, PairState.GONE)
}
SCOPES = {"within": "Within sections", "across": "Across sections", "all": "Anywhere"}


class Place(NamedTuple):
    """Where an entry stands. It outlasts the entry's row, which each analysis of its section replaces."""

    rank: float
    a_id: int
    b_id: int

    def __str__(self) -> str:
        return f"{self.rank!r}_{self.a_id}_{self.b_id}"


@dataclass(frozen=True)
class Entry:
    pair: Any
    # The family that the pair stands for, if it is decided as one.
    family: Family | None

    @property
    def place(self) -> Place:
        return Place(self.pair.rank, self.pair.a_id, self.pair.b_id)


def pairs(
    corpus: Corpus,
    state: str = "waiting",
    scope: str = "within",
    section: int | None = None,
    level: str = "",
    kind: str = "",
    score: float | None = None,
    blind: bool = False,
) -> QuerySet[Pair, Any]:
    """The id of one pair for each entry, the most pressing first. Ids alone can be sorted within the index."""
    groups: dict[str, Sequence[str]] = {"waiting": [PairState.OPEN] if blind else WAITING, "judged": JUDGED}
    rows = in_state(_ranked(), *groups.get(state, [state]))
    if state == "waiting":
        ahead = Q(rank__gt=OuterRef("rank")) | Q(rank=OuterRef("rank"), pk__lt=OuterRef("pk"))
        family = _ranked().filter(ahead, result=OuterRef("result"), family=OuterRef("family"))
        rows = rows.filter(~Exists(in_state(family, *WAITING)))
    # A small section's pairs are found sooner by its own rows than by the corpus's index.
    if not section or corpus.results.filter(section=section, size__gt=_SMALL_SECTION).exists():
        rows = rows.filter(corpus=corpus)
    if scope == "across":
        rows = rows.filter(section=None)
    elif scope == "within":
        # A repeat in another section may be revision. Conflicting keys are a mistake wherever they stand.
        rows = rows.filter(Q(section__isnull=False) | Q(kind=Kind.CONFLICT))
    if section or level:
        sections = corpus.sections.filter(Q(pk=section) if section else Q(), Q(level=level) if level else Q())
        exercises = Exercise.objects.filter(section__in=sections).values("pk")
        either = Q(a_id__in=exercises) | Q(b_id__in=exercises)
        rows = rows.filter(either if scope == "across" else Q(result__in=corpus.results.filter(section__in=sections)))
    if kind:
        rows = rows.filter(kind=kind)
    if score:
        rows = rows.filter(score__gte=score)
    # The dearest condition comes last.
    return rows.published().order_by("-rank", "a_id", "b_id").values_list("pk", flat=True)


def _ranked() -> QuerySet[Any]:
    """Conflicts, then exact copies, then priority."""
    ahead = Case(When(kind=Kind.CONFLICT, then=4.0), When(kind=Kind.EXACT, then=2.0), default=0.0)
    return Pair.objects.annotate(rank=F("priority") + ahead)


def states_for(member: Member) -> dict[str, str]:
    return {state: label for state, label in STATES.items() if not (member.is_blind and state in JUDGED)}


def pairs_for(member: Member, filters: dict[str, Any]) -> QuerySet[Pair, Any]:
    """For a blind reviewer, judged pairs all leave the queue alike."""
    if filters["state"] not in states_for(member):
        raise Refused("Labelling is blind, so pairs are not listed by their verdict.")
    return pairs(member.corpus, **filters, blind=member.is_blind)


def entries(pair_ids: Iterable[int], state: str = "waiting") -> list[Entry]:
    """A conflict is decided as a pair even within a family, and so is a family of two."""
    found = _ranked().in_bulk(ids := list(pair_ids))
    listed = with_texts(found[pk] for pk in ids if pk in found)
    folding = [pair for pair in listed if state == "waiting" and pair.family_id and pair.kind != Kind.CONFLICT]
    families = Family.objects.defer("members").filter(size__gt=2).in_bulk({pair.family_id for pair in folding})
    return [Entry(pair, families.get(pair.family_id) if pair in folding else None) for pair in listed]


def following(rows: QuerySet[Pair, Any], place: Place | None) -> QuerySet[Pair, Any]:
    if not place:
        return rows
    later = Q(rank__lt=place.rank) | Q(a_id__gt=place.a_id) | Q(a_id=place.a_id, b_id__gt=place.b_id)
    return rows.filter(later, rank__lte=place.rank)
