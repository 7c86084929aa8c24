"""Dealing a reviewer their next pairs, in each of the four modes."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from corpus.bulk import among
from corpus.models import Exercise, Member, Section
from review.decisions import settlements
from review.decisions.opinions import Key
from review.labelling import next_pairs, stale
from review.labelling.next_pairs import Pick
from review.models import Assignment, Verdict
from review.sample import draws

Mode = Verdict.Origin
MODES = (Mode.QUEUE, Mode.SAMPLE, Mode.STALE, Mode.SETTLING)
HAND = 25
# Pairs go back to the others when their reviewer has been silent for this long.
HOLD = timedelta(minutes=5)
_KEPT = timedelta(days=30)


@dataclass(frozen=True)
class Deal:
    turns: list[Assignment]
    # Beyond these and the ones held. None for a sample, and for a queue too long to count.
    left: int | None
    skipped: int


def deal(
    member: Member,
    mode: str,
    section: Section | None = None,
    count: int = HAND,
    held: Sequence[int] = (),
    unskip: bool = False,
) -> Deal:
    """`held` are the turns that the reviewer still has. They stay theirs, and their other turns go back."""
    mine = member.corpus.assignments.filter(user=member.user, origin=mode)
    if unskip:
        mine.filter(skipped=True).update(skipped=False)
    holding = [Pick(*row) for row in mine.filter(pk__in=among(held)).values_list("a_id", "b_id", "family")]
    skipped = set(mine.filter(skipped=True).values_list("a_id", "b_id"))
    passed = skipped | {pick.key for pick in holding}
    picks, left = _picks(member, mode, section, count, passed, holding)
    with transaction.atomic():
        # Under the lock, two reviewers who ask at the same moment see what the other was dealt.
        member.corpus.lock()
        if mode == Mode.QUEUE and count:
            picks = next_pairs.picks(member, section, count, passed, holding)
        elif mode == Mode.SAMPLE and count:
            picks = next_pairs.sample_with_seconds(member, picks, count, passed)
        now = timezone.now()
        member.corpus.assignments.filter(held_until__lt=now - _KEPT).delete()
        mine.filter(held_until__gt=now).update(held_until=now)
        mine.filter(Q(pk__in=among(held)), skipped=False).update(held_until=now + HOLD)
        turns = Assignment.objects.bulk_create(_turns(member, mode, picks))
    return Deal(turns, None if left is None else max(left - len(turns), 0), len(skipped))


def _picks(
    member: Member, mode: str, section: Section | None, count: int, passed: set[Key], holding: list[Pick]
) -> tuple[list[Pick], int | None]:
    """What needs no lock: the picks of every mode but the queue, and how many pairs there are."""
    if mode == Mode.QUEUE:
        return [], next_pairs.left(member, section, passed)
    if mode == Mode.SAMPLE:
        drawn = draws.draw(member.corpus, member.user, count, passed, [pick.key for pick in holding]) if count else []
        return [Pick(min(d.a_id, d.b_id), max(d.a_id, d.b_id), chance=d.chance) for d in drawn], None
    if mode == Mode.STALE:
        keys = list(stale.to_confirm(member, section))
    else:
        keys = list(settlements.unsettled(member, section).values_list("a_id", "b_id"))
    waiting = [Pick(*key) for key in keys if key not in passed]
    return waiting[:count], len(waiting)


def _turns(member: Member, mode: str, picks: list[Pick]) -> list[Assignment]:
    rows = Exercise.objects.select_related("revision", "section")
    exercises = rows.in_bulk({pk for pick in picks for pk in pick.key})
    shared = {"corpus": member.corpus, "user": member.user, "origin": mode, "held_until": timezone.now() + HOLD}
    return [
        Assignment(
            a=a,
            b=b,
            digest_a=a.current.digest,
            digest_b=b.current.digest,
            chance=pick.chance,
            family=pick.family,
            **shared,
        )
        for pick in picks
        if (a := exercises.get(pick.a_id)) and (b := exercises.get(pick.b_id))
    ]
