"""Retiring exercises: a plan that can be shown first, and the action that applies exactly that plan."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from django.contrib.auth.models import User

from corpus.errors import Refused
from corpus.fingerprints import fingerprint
from corpus.models import Corpus, Exercise, Section
from corpus.wording import counted, quoted
from review.decisions.changes import Edit
from review.decisions.guards import CHANGED, check_active, unchanged
from review.decisions.history import acting
from review.decisions.holds import Decided, Hold
from review.decisions.locks import check_unlocked
from review.decisions.lookup import fetch, named
from review.decisions.losses import lost_answers
from review.models import Action

if TYPE_CHECKING:
    from similarity.engine.findings import Obstacle

# The exercise to retire, and the one that is kept instead.
Proposal = tuple[Exercise, Exercise]


class Care(Enum):
    """How much is held back."""

    # Whatever a lock, a verdict or an earlier triage keeps.
    DEFAULT = auto()
    # The person thinks again about those that an earlier triage kept.
    AGAIN = auto()
    # The person named these very exercises, so only a lock holds one.
    NAMED = auto()
    # As if there were no verdicts: a preview for a reviewer who must not learn of them.
    BLIND = auto()


@dataclass(frozen=True, slots=True)
class Decision:
    loser: Exercise
    keeper: Exercise
    hold: "Hold | Obstacle | None" = None
    # What the hold is about, where its label is too general.
    detail: str = ""

    @property
    def why(self) -> str:
        return self.detail or (self.hold.label if self.hold else "")


@dataclass(frozen=True)
class Plan:
    going: list[Decision]
    held: list[Decision]
    lost: dict[Section, list[str]]
    care: Care

    @property
    def token(self) -> str:
        """Equal for plans that retire the same texts for the same keepers, at the same loss."""
        going = sorted((_as_planned(each.loser), _as_planned(each.keeper)) for each in self.going)
        return fingerprint([going, sorted((section.pk, answers) for section, answers in self.lost.items())])

    @property
    def summary(self) -> str:
        others = len({each.keeper.pk for each in self.going}) - 1
        what = quoted(self.going[0].loser.content) if len(self.going) == 1 else counted(len(self.going), "exercise")
        more = f" and {counted(others, 'other')}" if others else ""
        return f"Retired {what} in favour of {quoted(self.going[0].keeper.content)}{more}"

    def staying(self, exercises: Iterable[Exercise]) -> list[Exercise]:
        going = {each.loser.pk for each in self.going}
        return [one for one in exercises if one.pk not in going]


NOTHING = Plan([], [], {}, Care.NAMED)


def plan(corpus: Corpus, proposals: Iterable[Proposal], care: Care, held: Iterable[Decision] = ()) -> Plan:
    """Nothing is changed. `held` are those that the texts themselves keep. Load the exercises with their revisions."""
    proposals = list(proposals)
    if len({loser.pk for loser, _ in proposals}) < len(proposals):
        raise Refused("An exercise can be retired for only one other.")
    if any(loser.pk == keeper.pk for loser, keeper in proposals):
        raise Refused("An exercise cannot be kept in place of itself.")
    check_active(one for proposal in proposals for one in proposal)
    holds = _holds(corpus, proposals, care)
    decisions = [Decision(loser, keeper, holds[loser.pk]) for loser, keeper in proposals]
    going = [each for each in decisions if not each.hold]
    lost = lost_answers([each.loser for each in going], [keeper for _, keeper in proposals])
    return Plan(going, [*(each for each in decisions if each.hold), *held], lost, care)


def retire(corpus: Corpus, user: User, planned: Plan, seen: str | None = None, summary: str = "") -> Action:
    """Apply a plan. `seen` is the `token` of the plan that the person was shown."""
    if seen is not None and seen != planned.token:
        raise Refused(CHANGED)
    with acting(corpus, user, "retire", summary) as edit:
        apply(edit, planned)
    return edit.action


def apply(edit: Edit, planned: Plan) -> None:
    """The part of `retire` that runs under the lock, for actions that do more."""
    if not planned.going:
        return
    now = unchanged(edit.action.corpus, [one for each in planned.going for one in (each.loser, each.keeper)])
    proposals = [(now[each.loser.pk], now[each.keeper.pk]) for each in planned.going]
    if plan(edit.action.corpus, proposals, planned.care).token != planned.token:
        raise Refused(CHANGED)
    edit.action.summary = edit.action.summary or planned.summary
    edit.set_each(Exercise, "kept_instead_id", {each.loser.pk: each.keeper.pk for each in planned.going})
    edit.set(Exercise, [each.loser.pk for each in planned.going], state=Exercise.State.RETIRED.value)


def retire_outright(corpus: Corpus, user: User, exercises: Sequence[Exercise]) -> Action:
    """Take exercises out of the course with nothing in their place."""
    with acting(corpus, user, "retire", f"Retired {named(exercises)}") as edit:
        now = unchanged(corpus, exercises)
        check_unlocked(now.values())
        edit.set(Exercise, now, state=Exercise.State.RETIRED.value)
    return edit.action


def restore(corpus: Corpus, user: User, exercises: Sequence[Exercise]) -> Action:
    with acting(corpus, user, "restore") as edit:
        retired = [one for one in fetch(corpus, [one.pk for one in exercises]).values() if not one.is_active]
        edit.action.summary = f"Restored {named(retired)}"
        edit.set(Exercise, [one.pk for one in retired], state=Exercise.State.ACTIVE.value, kept_instead_id=None)
    return edit.action


def _as_planned(exercise: Exercise) -> tuple[int, int, int]:
    """By its revision, since a digest leaves hints out, and they can make two exercises of one text."""
    return exercise.pk, exercise.current.pk, exercise.section_id


def _holds(corpus: Corpus, proposals: list[Proposal], care: Care) -> dict[int, Hold | None]:
    again, is_named = care == Care.AGAIN, care == Care.NAMED
    decided = Decided(corpus, () if is_named else {one.pk for pair in proposals for one in pair}, care == Care.BLIND)
    holds = {loser.pk: decided.hold(loser, keeper, again) for loser, keeper in proposals}
    fellows = defaultdict(set)
    for loser, keeper in proposals:
        if not holds[loser.pk]:
            fellows[keeper.pk].add(loser.pk)
    for loser, keeper in proposals:
        needed = Hold.KEEPER if loser.pk in fellows else None
        holds[loser.pk] = holds[loser.pk] or needed or decided.among(loser, fellows.get(keeper.pk, ()), again)
    return holds
