"""Deciding any two exercises, as the pair dialog does: what keeping either would do, and what is suggested."""

from collections.abc import Sequence

from django.contrib.auth.models import User

from corpus.errors import Refused
from corpus.models import Corpus, Exercise
from review.decisions import duplicates, guards, queue, retirements
from review.decisions.locks import check_unlocked
from review.decisions.retirements import Care, Plan
from review.members_table import why_kept
from review.models import Action, Entry


def keeping(corpus: Corpus, a: Exercise, b: Exercise, keep: str) -> Plan:
    """The plan that keeps "a" or "b"."""
    return retirements.plan(corpus, [(b, a) if keep == "a" else (a, b)], Care.NAMED)


def suggestion(corpus: Corpus, a: Exercise, b: Exercise, blind: bool = False) -> tuple[str, str]:
    """The one to keep, "both", or nothing where only a person can tell; and the reason."""
    conflicts = queue.waiting(corpus, finding=Entry.Kind.CONFLICT, blind=blind)
    if conflict := queue.having(queue.having(conflicts, [a.pk]), [b.pk]).first():
        return "", conflict.reason
    plan = duplicates.among(corpus, [a, b], duplicates.care_for(blind))
    for each in plan.going:
        return "a" if each.keeper == a else "b", why_kept(each.keeper, each.loser)
    for each in plan.held:
        return "both", f"They are duplicates, but {each.why}."
    return "both", "They are not the same exercise."


def decide(
    corpus: Corpus, user: User, a: Exercise, b: Exercise, keep: str, seen: Sequence[str] = (), token: str | None = None
) -> tuple[Action, Plan]:
    """Keep "a" or "b" and retire the other. `seen` has the digests that were shown, and `token` the plan's."""
    planned = keeping(corpus, a, b, keep)
    check_unlocked([b if keep == "a" else a])
    if seen and list(seen) != [a.current.digest, b.current.digest]:
        raise Refused(guards.CHANGED)
    return retirements.retire(corpus, user, planned, token), planned
