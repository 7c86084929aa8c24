"""Where a stored pair stands. It is worked out in each query, so it follows people's actions at once."""

from collections.abc import Iterable
from typing import Any

from django.db import models
from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce
from django.db.models.lookups import Exact, In

from corpus.bulk import among
from corpus.models import Exercise
from review.models import ALLOWS_RETIRING, Consensus, Kept, Label
from similarity.engine.pairs.kinds import Kind
from similarity.models import Pair


class PairState(models.TextChoices):
    OPEN = "open", "Not judged"
    CONFIRMED = "confirmed", "Judged a repeat"
    SPARED = "spared", "Kept by a verdict"
    KEPT = "kept", "Kept by an editor"
    UNSETTLED = "unsettled", "To settle"
    LOW = "low", "Below the threshold"
    GONE = "gone", "Retired or rewritten"


# These give the verdict away.
JUDGED = (PairState.CONFIRMED, PairState.SPARED, PairState.UNSETTLED)
# Both exercises are active, and read as they did when they were compared.
PRESENT = Q(
    a__state=Exercise.State.ACTIVE,
    b__state=Exercise.State.ACTIVE,
    revision_a=F("a__revision"),
    revision_b=F("b__revision"),
)
_FLAGGED = Q(score__gte=F("corpus__threshold")) | Q(kind__in=(Kind.CONFLICT, Kind.EXACT))


def with_states(pairs: QuerySet[Pair]) -> QuerySet[Any]:
    """Each pair with its `state`."""
    return pairs.annotate(state=_state())


def in_state(pairs: QuerySet[Pair], *states: str) -> QuerySet[Pair]:
    # The pair's own columns come first, which spares most rows the look-ups.
    if states == (PairState.OPEN,):
        pairs = pairs.filter(_FLAGGED)
    return pairs.filter(In(_state(), [str(state) for state in states]))


def count_open(result_ids: Iterable[int]) -> dict[int, int]:
    """The open pairs of each of these results that has any."""
    pairs = in_state(Pair.objects.filter(result_id__in=among(result_ids)), PairState.OPEN)
    return dict(pairs.values_list("result_id").annotate(count=Count("*")))


def _state() -> Case:
    by_label = Case(
        When(label__in=ALLOWS_RETIRING, then=Value(PairState.CONFIRMED.value)),
        When(label=Label.UNSURE, then=Value(PairState.UNSETTLED.value)),
        default=Value(PairState.SPARED.value),
    )
    judged = Consensus.standing().filter(a=OuterRef("a"), b=OuterRef("b")).values(state=by_label)
    by_score = Case(When(_FLAGGED, Value(PairState.OPEN.value)), default=Value(PairState.LOW.value))
    state = Coalesce(Subquery(judged), by_score)
    # Most exercises were never judged or kept, and that is quickly told.
    is_decided_on = Q(a__in=Consensus.objects.values("a")) | Q(a__in=Kept.objects.values("exercise"))
    return Case(
        When(~PRESENT, Value(PairState.GONE.value)),
        When(~is_decided_on, by_score),
        # After any verdict, or being kept would tell a blind reviewer which it was.
        When(Q(_is_kept(), ~Q(Exact(state, PairState.LOW.value))), Value(PairState.KEPT.value)),
        default=state,
    )


def _is_kept() -> Exists:
    """`holds.Decided.were_kept` for a query, as any kind of finding."""
    b = OuterRef(OuterRef("b"))
    together = Kept.standing().filter(exercise=b, group=OuterRef("group"))
    judged_since = Consensus.standing().filter(a=OuterRef("exercise"), b=b, decided__gt=OuterRef("created"))
    covers = Kept.COVERS_CONFLICT | ~Q(Exact(Value(Kind.CONFLICT.value), OuterRef("kind")))
    return Exists(Kept.standing().filter(covers, Exists(together), ~Exists(judged_since), exercise=OuterRef("a")))
