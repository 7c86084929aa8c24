"""Answering, skipping and taking back a dealt pair. Each is safe to send twice."""

from django.shortcuts import get_object_or_404
from django.utils import timezone

from corpus.errors import Refused
from corpus.models import Member
from review.decisions import opinions, settlements, verdicts
from review.decisions.history import in_force
from review.decisions.verdicts import Judgement, judge
from review.labelling import stale
from review.labelling.assignments import HOLD, Mode
from review.models import Action, Assignment


def turn_or_404(member: Member, turn_id: int) -> Assignment:
    related = ("a__revision", "b__revision", "a__section", "b__section", "action")
    return get_object_or_404(member.corpus.assignments.select_related(*related), pk=turn_id, user=member.user)


def answer(member: Member, turn: Assignment, label: str, reason: str = "", direction: str = "") -> Action:
    """Save the verdict with the turn's own origin and chance."""
    if turn.action and in_force([turn.action_id]):
        if not opinions.given(member.corpus).filter(opinions.by(member), a=turn.a, b=turn.b, label=label).exists():
            raise Refused("You have already judged this pair. Undo that verdict first.")
        return turn.action
    seen = turn.digest_a, turn.digest_b
    if seen != (turn.a.current.digest, turn.b.current.digest):
        raise Refused("One of the two was rewritten while you had it. If it is still in doubt, it will come again.")
    confirms = stale.confirmed_by(member, (turn.a_id, turn.b_id), label) if turn.origin == Mode.STALE else None
    judgement = Judgement(turn.a, turn.b, label, reason, direction, turn.origin, turn.chance, confirms)
    if turn.origin == Mode.SETTLING:
        before = opinions.given(member.corpus).filter(a=turn.a, b=turn.b, created__lte=turn.created)
        action = settlements.settle(member, judgement, last_seen=max(before.values_list("pk", flat=True), default=0))
    else:
        action = judge(member.corpus, member.user, judgement)
    saved = {"action": action} if action.pk else {}
    Assignment.objects.filter(pk=turn.pk).update(held_until=timezone.now(), skipped=False, **saved)
    # At a pace of minutes a pair, a hand outlasts its hold.
    _hold(member)
    return action


def skip(turn: Assignment) -> None:
    """The pair goes back to the others, and stays away from this reviewer until they ask for it."""
    Assignment.objects.filter(pk=turn.pk).update(skipped=True, held_until=timezone.now())


def take_back(member: Member, turn: Assignment) -> None:
    """Leave the pair unjudged by this reviewer, and no longer skipped."""
    verdicts.withdraw_own(member, turn.a, turn.b, since=turn.created)
    Assignment.objects.filter(pk=turn.pk).update(skipped=False, held_until=timezone.now() + HOLD)


def _hold(member: Member) -> None:
    now = timezone.now()
    member.corpus.assignments.filter(user=member.user, held_until__gt=now).update(held_until=now + HOLD)
