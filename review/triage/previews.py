"""Deciding one entry: what Enter would do, and the actions that do that or something else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User

from corpus.errors import Refused
from corpus.fingerprints import fingerprint
from corpus.models import Exercise, Member
from review.decisions import duplicates, guards, keeps, queue, retirements
from review.decisions.history import acting
from review.decisions.locks import check_unlocked
from review.decisions.retirements import NOTHING, Care, Plan
from review.models import Action, Entry


@dataclass(frozen=True)
class Preview:
    entry: Entry
    members: list[Exercise]
    plan: Plan
    # The one member that the person chose to keep, if they did.
    only: Exercise | None = None

    @property
    def token(self) -> str:
        return fingerprint([self.entry.kind, [one.revision_id for one in self.members], self.plan.token])

    @property
    def staying(self) -> list[Exercise]:
        return self.plan.staying(self.members)

    @property
    def going_ids(self) -> list[int]:
        return [each.loser.pk for each in self.plan.going]

    @property
    def needs_choice(self) -> bool:
        return self.entry.kind == Entry.Kind.CONFLICT and not self.only


def preview(member: Member, entry: Entry, only: int | None = None) -> Preview:
    (shown,) = of_page(member, [entry])
    if not only or not entry.is_waiting:
        return shown
    keeper = _member(shown.members, only)
    others = [(one, keeper) for one in shown.members if one != keeper]
    return Preview(entry, shown.members, retirements.plan(member.corpus, others, Care.NAMED), keeper)


def of_page(member: Member, entries: Sequence[Entry]) -> Iterator[Preview]:
    """Each with what goes by default."""
    members, care = queue.exercises_of(member.corpus, entries), duplicates.care_for(member.is_blind)
    for entry in entries:
        if entry.kind == Entry.Kind.DUPLICATE and entry.is_waiting:
            yield Preview(entry, members[entry.pk], duplicates.plan(member.corpus, [members[entry.pk]], care))
        else:
            yield Preview(entry, members[entry.pk], NOTHING)


def decide(user: User, shown: Preview, token: str, keep_all: bool = False, retire: int | None = None) -> Action:
    """Do as previewed, or keep them all, or retire one. `token` is that of the preview that the person saw."""
    corpus, plan = shown.entry.corpus, shown.plan
    if token != shown.token or not shown.entry.is_waiting:
        raise Refused(guards.CHANGED)
    if retire:
        check_unlocked([loser := _member(shown.members, retire)])
        others = [one for one in shown.members if one != loser]
        keeper = next((one for one in others if one.section_id == loser.section_id), others[0])
        return retirements.retire(corpus, user, retirements.plan(corpus, [(loser, keeper)], Care.NAMED))
    if keep_all:
        plan = NOTHING
    elif shown.needs_choice:
        raise Refused("Their keys conflict, so someone has to choose. Retire or rewrite one, or keep them all.")
    with acting(corpus, user, "retire" if plan.going else "keep") as edit:
        retirements.apply(edit, plan)
        # Whoever keeps only one has not chosen those that a lock holds, so they go on waiting.
        if not (shown.only and plan.going):
            keeps.remember(edit, plan.staying(shown.members), shown.entry.kind)
    return edit.action


def _member(members: list[Exercise], pk: int) -> Exercise:
    if not (found := next((one for one in members if one.pk == pk), None)):
        raise Refused(f"Exercise {pk} is not one of this finding's, or is so no longer.")
    return found
