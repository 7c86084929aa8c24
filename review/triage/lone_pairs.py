"""Deciding one pair: what keeping either would do, and what is suggested."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User

from corpus.errors import Refused
from corpus.models import Corpus, Exercise
from review.decisions import guards, locks, orphans, retirements
from review.decisions.holds import Grounds, Hold, Scores
from review.decisions.keepers import earlier_keepers, suggest
from review.decisions.retirements import Care, Plan
from review.models import Action

_KEEP_BOTH = {
    Hold.LOCKED: "Both are locked.",
    Hold.SPARED: "A verdict says to keep both.",
    Hold.UNSETTLED: "The verdicts on them are not settled.",
    Hold.KEPT: "Both were kept in an earlier triage.",
    Hold.PROTECTED: "They differ in a way that this corpus protects.",
    Hold.LOW: "They score below the threshold.",
    Hold.FRAME: "Their answer stands among unlike words, so it may be asked for another reason.",
}
_ONLY_ONE = {
    Hold.LOCKED: "It is locked, so it stays in any case.",
    Hold.ADDS: "A verdict says that the other adds nothing to it.",
}


@dataclass(frozen=True)
class Choice:
    """Keeping "a", or keeping "b"."""

    key: str
    plan: Plan
    stranded: list[orphans.Stranded]


@dataclass(frozen=True)
class Options:
    choices: list[Choice]
    # "a", "b", "both", or nothing where only a person can tell.
    suggested: str
    reason: str


def options(corpus: Corpus, a: Exercise, b: Exercise, blind: bool = False) -> Options:
    scores = Scores(corpus)
    plans = [retirements.plan(corpus, [proposal], Care.SINGLE, scores) for proposal in ((b, a), (a, b))]
    choices = [Choice(key, plan, orphans.by_plan(plan)) for key, plan in zip("ab", plans, strict=True)]
    return Options(choices, *_suggestion(Grounds(scores, [a.pk, b.pk], blind=blind), a, b, choices))


def _suggestion(grounds: Grounds, a: Exercise, b: Exercise, choices: list[Choice]) -> tuple[str, str]:
    """Retiring is suggested only where a bulk action would do it too, and where it leaves nothing stranded."""
    if grounds.unlike(a, b) == Hold.CONFLICT:
        return "", "They mark different options as right. Keep the correct one, or rewrite one."
    holds = {"a": grounds.hold(b, a), "b": grounds.hold(a, b)}
    allowed = [choice for choice in choices if not holds[choice.key]]
    if not allowed:
        hold = next((hold for hold in holds.values() if hold and hold != Hold.LOCKED), Hold.LOCKED)
        return "both", _KEEP_BOTH.get(hold, "The one that adds less is locked.")
    if not (safe := [choice for choice in allowed if not choice.stranded]):
        return "both", "Retiring either would leave an exercise that was retired earlier without a keeper."
    if len(allowed) == 1:
        return allowed[0].key, _ONLY_ONE.get(next(filter(None, holds.values())), "A verdict spares it.")
    if len(safe) == 1:
        return safe[0].key, "Others were already retired for it."
    if len(lossless := [choice for choice in choices if not choice.plan.lost]) == 1:
        return lossless[0].key, "Its section would lose an answer without it."
    keeper, reason = suggest([a, b], proven=earlier_keepers([a, b]))
    return "a" if keeper is a else "b", reason


def decide(
    corpus: Corpus, user: User, a: Exercise, b: Exercise, keep: str, seen: Sequence[str] = (), token: str | None = None
) -> tuple[Action, Plan]:
    """Keep "a" or "b" and retire the other. `seen` has the digests that were shown, and `token` the plan's."""
    keeper, loser = (a, b) if keep == "a" else (b, a)
    planned = retirements.plan(corpus, [(loser, keeper)], Care.SINGLE)
    locks.check_unlocked([loser])
    if seen and list(seen) != [a.current.digest, b.current.digest]:
        raise Refused(guards.CHANGED)
    return retirements.retire(corpus, user, planned, token), planned
