"""Deciding one pair: what keeping either would do, and what is suggested."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User

from corpus.errors import Refused
from corpus.models import Corpus, Exercise
from review.models import Action
from review.triage import retiring
from review.triage.holds import Grounds, Hold, Scores
from review.triage.keepers import suggest
from review.triage.retiring import Care, Plan

_KEEP_BOTH = {
    Hold.LOCKED: "Both are locked.",
    Hold.SPARED: "A verdict says to keep both.",
    Hold.UNSETTLED: "The verdicts on them are not settled.",
    Hold.KEPT: "Both were kept in an earlier triage.",
    Hold.PROTECTED: "They differ in a way that this corpus protects.",
    Hold.LOW: "They score below the threshold.",
}


@dataclass(frozen=True)
class Options:
    keep_a: Plan
    keep_b: Plan
    # "a", "b", "both", or nothing where only a person can tell.
    suggested: str
    reason: str


def options(corpus: Corpus, a: Exercise, b: Exercise) -> Options:
    """Retiring is suggested only where a bulk action would do it too."""
    scores = Scores(corpus)
    plans = [retiring.plan(corpus, [proposal], Care.SINGLE, scores) for proposal in ((b, a), (a, b))]
    grounds = Grounds(scores, [a.pk, b.pk])
    holds = {a: grounds.hold(b, a), b: grounds.hold(a, b)}
    if grounds.unlike(a, b) == Hold.CONFLICT:
        suggested, reason = "", "They mark different options as right. Keep the correct one, or rewrite one."
    elif all(holds.values()):
        hold = next((hold for hold in holds.values() if hold and hold != Hold.LOCKED), Hold.LOCKED)
        suggested, reason = "both", _KEEP_BOTH.get(hold, "The other one is locked, and adds less.")
    else:
        keeper, reason = suggest([a, b], {one.pk: [] if hold else [one.pk] for one, hold in holds.items()})
        if Hold.ADDS in holds.values():
            reason = "A verdict says that the other adds nothing to it."
        suggested = "a" if keeper is a else "b"
    return Options(plans[0], plans[1], suggested, reason)


def decide(
    corpus: Corpus, user: User, a: Exercise, b: Exercise, keep: str, seen: Sequence[str] = (), token: str | None = None
) -> tuple[Action, Plan]:
    """Keep "a" or "b" and retire the other. `seen` has the digests that were shown, and `token` the plan's."""
    keeper, loser = (a, b) if keep == "a" else (b, a)
    planned = retiring.plan(corpus, [(loser, keeper)], Care.SINGLE)
    retiring.check_unlocked([loser])
    if seen and list(seen) != [a.current.digest, b.current.digest]:
        raise Refused(retiring.CHANGED)
    return retiring.retire(corpus, user, planned, token), planned
