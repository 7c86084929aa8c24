"""Which of several exercises to keep, and why."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from corpus.bulk import batches
from corpus.models import Exercise
from review.decisions.lookup import place_of

_REASONS = (
    "It is locked, so it stays in any case.",
    "It can stand in for more of the others.",
    "Others were already retired for it.",
    "It has more explanations.",
    "It has more options and accepted answers.",
    "It is the most like the others.",
)
_FIRST = "Of those that are equally good, learners meet it first."


def earlier_keepers(exercises: Iterable[Exercise]) -> set[int]:
    """The ids of those that were kept in place of another: the `proven` ones."""
    retired = Exercise.objects.filter(state=Exercise.State.RETIRED).values_list("kept_instead_id", flat=True)
    return {pk for some in batches(exercises) for pk in retired.filter(kept_instead__in=some) if pk}


def suggest(
    candidates: Sequence[Exercise],
    reach: Mapping[int, Collection[int]] | None = None,
    likeness: Callable[[Exercise], float] = lambda _: 0,
    proven: Collection[int] = (),
) -> tuple[Exercise, str]:
    """The best one, and what sets it above the second best. `reach` has the ids that each could stand in for."""

    def merits(one: Exercise) -> tuple[float, ...]:
        gaps = one.content.gaps
        explained = sum(bool(gap.explanation) for gap in gaps)
        options = sum(len(gap.distractors) + len(gap.alternatives) for gap in gaps)
        return (
            one.locked,
            len(reach[one.pk]) if reach else 0,
            one.pk in proven,
            explained,
            options,
            round(likeness(one), 2),
        )

    ranked = sorted(sorted(candidates, key=place_of), key=merits, reverse=True)
    margins = zip(_REASONS, merits(ranked[0]), merits(ranked[:2][-1]), strict=True)
    return ranked[0], next((reason for reason, own, other in margins if own > other), _FIRST)
