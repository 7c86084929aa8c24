"""The members of a finding or a family as the lines of parts/members.html, each with what a plan does to it."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, replace

from corpus.models import Exercise
from corpus.places import places
from review.decisions.lookup import place_of
from review.decisions.retirements import Decision, Plan

# With more members than there are number keys, those that look the same and fare the same share a line.
_KEYS = 9


@dataclass(frozen=True)
class Line:
    number: int
    exercise: Exercise
    # How many members it stands for.
    count: int
    # What it is compared with, and that one's number.
    other: Exercise
    other_number: int
    decision: Decision | None
    # Why others go for it, if any do.
    why_kept: str
    # In the file that it came from.
    place: str

    @property
    def goes(self) -> bool:
        return self.decision is not None and not self.decision.hold

    @property
    def has_key(self) -> bool:
        return self.number <= _KEYS


def lines(
    members: Sequence[Exercise], plan: Plan, chosen: Collection[int] = (), are_duplicates: bool = True
) -> list[Line]:
    decisions = {each.loser.pk: each for each in (*plan.held, *plan.going)}
    replaced = {each.keeper.pk: each.loser for each in reversed(plan.going)}
    alike: dict[Hashable, list[Exercise]] = defaultdict(list)
    for one in members:
        decision = decisions.get(one.pk)
        can_share = len(members) > _KEYS and decision and one.pk not in replaced
        fate = (decision.keeper.pk, decision.hold) if decision and can_share else one.pk
        alike[fate, one.section_id, replace(one.content, extra={}) if one.content.extra else one.content].append(one)
    numbers = {one.pk: number for number, same in enumerate(alike.values(), 1) for one in same}
    in_files = places(members[0].corpus_id, {same[0].pk: same[0].source for same in alike.values()}) if members else {}

    def line(one: Exercise, count: int) -> Line:
        decision, loser = decisions.get(one.pk), replaced.get(one.pk)
        other = decision.keeper if decision else loser or next((each for each in members if each != one), one)
        why = ""
        if loser:
            why = (
                "You chose it."
                if one.pk in chosen
                else why_kept(one, loser)
                if are_duplicates
                else "It stays in place of others."
            )
        return Line(numbers[one.pk], one, count, other, numbers[other.pk], decision, why, in_files.get(one.pk, ""))

    return [line(same[0], len(same)) for same in alike.values()]


def why_kept(keeper: Exercise, loser: Exercise) -> str:
    from similarity.engine.findings import soundness, why_sounder

    if keeper.locked:
        return "It is locked, so it stays in any case."
    own, other = soundness(keeper.content), soundness(loser.content)
    if own < other:
        return "Earlier decisions speak for it."
    if own == other and place_of(keeper) > place_of(loser):
        return "They are equally good."
    return why_sounder(keeper.content, loser.content)
