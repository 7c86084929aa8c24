"""Where each pair stands in the queue. This follows people's actions at once, without waiting for a run."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet

from corpus.bulk import among, batches, update_column
from corpus.models import Corpus, Exercise
from similarity.engine.pairs.kinds import Kind
from similarity.keeping import Groups
from similarity.models import Kept, Label, Pair, Ruling

WAITING = (Pair.State.OPEN, Pair.State.CONFIRMED)
_OPEN, _LOW = str(Pair.State.OPEN), str(Pair.State.LOW)

# What a kind adds to a priority of 0..1. These kinds are open whatever the threshold.
_AHEAD: dict[str, int] = {Kind.CONFLICT: 4, Kind.EXACT: 2}
_RULED: dict[str, str] = {
    Label.DUPLICATE: Pair.State.CONFIRMED,
    Label.REDUNDANT: Pair.State.CONFIRMED,
    Label.REPEAT: Pair.State.SPARED,
    Label.RELATED: Pair.State.SPARED,
    Label.DISTINCT: Pair.State.SPARED,
    Label.UNSURE: Pair.State.UNSETTLED,
}


def rank_of(kind: str, priority: float) -> float:
    return priority + _AHEAD.get(kind, 0)


def state_of(kind: str, score: float, threshold: float, label: str | None = None) -> str:
    """The state of a pair whose exercises are active and unchanged."""
    if label:
        return str(_RULED[label])
    return _OPEN if score >= threshold or kind in _AHEAD else _LOW


def folded_among(waiting: Iterable[tuple[int, int, float]]) -> set[int]:
    """Of (key, family, rank), all keys but that of each family's highest rank. Ties go to the lowest key."""
    families = defaultdict(list)
    for key, family, rank in waiting:
        families[family].append((-rank, key))
    return {key for members in families.values() for _, key in sorted(members)[1:]}


def count_open(result_ids: Iterable[int]) -> dict[int, int]:
    """The open pairs of each of these results that has any."""
    pairs = Pair.objects.filter(result_id__in=among(result_ids), state=Pair.State.OPEN)
    return dict(pairs.values_list("result_id").annotate(count=Count("*")))


def refresh_pairs(corpus: Corpus, exercise_ids: Iterable[int], result_ids: Sequence[int] | None = None) -> None:
    """Bring these exercises' pairs (in these results, or in all) in line with their texts, states and rulings."""
    # Adding 0 keeps the database on the index of exercises: a result can have a hundred thousand pairs.
    pairs = Pair.objects.alias(owner=F("result_id") + 0)
    pairs = pairs if result_ids is None else pairs.filter(owner__in=result_ids)
    if not (exercise_ids := set(exercise_ids)):
        return
    with transaction.atomic():
        corpus.lock()
        threshold = Corpus.objects.values_list("threshold", flat=True).get(pk=corpus.pk)
        families: set[int] = set()
        for some in batches(exercise_ids):
            families |= _restate(pairs.filter(Q(a_id__in=some) | Q(b_id__in=some)), threshold)
        refold(families)


def refold(family_ids: Iterable[int]) -> None:
    """Leave one waiting pair of each family unfolded. Call it with the corpus locked."""
    for some in batches(family_ids):
        rows = list(Pair.objects.filter(family_id__in=some).values_list("pk", "family_id", "rank", "state", "folded"))
        folded = folded_among((pk, family, rank) for pk, family, rank, state, _ in rows if state in WAITING)
        update_column(Pair, "folded", {pk: not was for pk, *_, was in rows if was != (pk in folded)})


def _restate(pairs: QuerySet[Pair], threshold: float) -> set[int]:
    """Returns the families in which a state changed."""
    rulings = Ruling.objects.filter(a_id__in=pairs.values("a_id"))
    ruled = {row[:4]: row[4:] for row in rulings.values_list("a_id", "b_id", "digest_a", "digest_b", "label", "pk")}
    kept = Groups(Kept.objects.filter(Q(exercise__in=pairs.values("a_id")) | Q(exercise__in=pairs.values("b_id"))))
    rows = pairs.values_list(
        *("pk", "family_id", "state", "kind", "score", "a__state", "b__state", "a_id", "b_id"),
        *("revision_a__digest", "revision_b__digest", "a__revision__digest", "b__revision__digest"),
    )
    states, families = {}, set()
    for pk, family, was, kind, score, state_a, state_b, a, b, *digests in rows:
        stands = state_a == state_b == Exercise.State.ACTIVE and digests[:2] == digests[2:]
        label, ruling_id = ruled.get((a, b, digests[0], digests[1]), (None, 0))
        state = state_of(kind, score, threshold, label) if stands else Pair.State.GONE
        if state in WAITING and kept.cover(a, b, kind == Kind.CONFLICT, ruling_id):
            state = Pair.State.KEPT
        if state != was:
            states[pk] = str(state)
            families.add(family)
    update_column(Pair, "state", states)
    return families - {None}
