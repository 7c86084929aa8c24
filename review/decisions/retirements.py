"""Retiring exercises: a plan that can be shown first, and the action that applies exactly that plan."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from django.contrib.auth.models import User

from corpus.errors import Refused
from corpus.fingerprints import fingerprint
from corpus.models import Corpus, Exercise, Section
from corpus.wording import counted, quoted
from review.decisions.changes import Edit
from review.decisions.guards import CHANGED, as_seen, check_active, unchanged
from review.decisions.history import acting
from review.decisions.holds import Grounds, Hold, Scores
from review.decisions.locks import check_unlocked
from review.decisions.lookup import fetch, named
from review.decisions.losses import lost_answers
from review.models import Action
from similarity.live import Comparison

# The exercise to retire, and the one that is kept instead.
Proposal = tuple[Exercise, Exercise]


class Care(Enum):
    """How much is held back."""

    BULK = auto()
    # The person sees every member, so they may think again about those that they kept before.
    FAMILY = auto()
    # The person chose this very exercise, so only its lock holds it.
    SINGLE = auto()
    # As in bulk, but as if there were no verdicts: a preview for a reviewer who must not learn of them.
    BLIND = auto()


@dataclass(frozen=True, slots=True)
class Decision:
    loser: Exercise
    keeper: Exercise
    # None for an exact copy.
    comparison: Comparison | None
    hold: Hold | None

    @property
    def score(self) -> float:
        return self.comparison.score if self.comparison else 1.0


@dataclass(frozen=True)
class Plan:
    going: list[Decision]
    held: list[Decision]
    lost: dict[Section, list[str]]
    care: Care
    scores: Scores
    family: Sequence[Exercise]

    @property
    def token(self) -> str:
        """Equal for plans that retire the same texts for the same keepers, at the same loss."""
        going = sorted((as_seen(each.loser), as_seen(each.keeper)) for each in self.going)
        return fingerprint([going, sorted((section.pk, answers) for section, answers in self.lost.items())])

    @property
    def holds(self) -> list[tuple[Hold, int]]:
        return Counter(each.hold for each in self.held if each.hold).most_common()

    @property
    def summary(self) -> str:
        others = len({each.keeper.pk for each in self.going}) - 1
        what = quoted(self.going[0].loser.content) if len(self.going) == 1 else counted(len(self.going), "exercise")
        more = f" and {counted(others, 'other')}" if others else ""
        return f"Retired {what} in favour of {quoted(self.going[0].keeper.content)}{more}"


def plan(
    corpus: Corpus,
    proposals: Iterable[Proposal],
    care: Care = Care.BULK,
    scores: Scores | None = None,
    family: Sequence[Exercise] = (),
) -> Plan:
    """Compare each loser with its keeper; nothing is changed. Load the exercises with their revisions."""
    proposals = list(proposals)
    if len({loser.pk for loser, _ in proposals}) < len(proposals):
        raise Refused("An exercise can be retired for only one other.")
    if any(loser.pk == keeper.pk for loser, keeper in proposals):
        raise Refused("An exercise cannot be kept in place of itself.")
    exercises = {one.pk: one for proposal in proposals for one in proposal}
    check_active(exercises.values())
    scores = scores or Scores(corpus)
    scores.add(proposals)
    holds = _holds(Grounds(scores, exercises, family, care == Care.BLIND), proposals, care)
    decisions = [Decision(loser, keeper, scores.of(loser, keeper), holds[loser.pk]) for loser, keeper in proposals]
    going = [each for each in decisions if not each.hold]
    lost = lost_answers([each.loser for each in going], [keeper for _, keeper in proposals])
    return Plan(going, [each for each in decisions if each.hold], lost, care, scores, family)


def retire(corpus: Corpus, user: User, planned: Plan, seen: str | None = None, summary: str = "") -> Action:
    """Apply a plan. `seen` is the `token` of the plan that the person was shown."""
    if seen is not None and seen != planned.token:
        raise Refused(CHANGED)
    with acting(corpus, user, "retire", summary) as edit:
        apply(edit, planned)
    return edit.action


def apply(edit: Edit, planned: Plan) -> None:
    """The part of `retire` that runs under the lock, for actions that do more."""
    decisions = planned.going + planned.held
    now = unchanged(edit.action.corpus, [one for each in decisions for one in (each.loser, each.keeper)])
    proposals = [(now[each.loser.pk], now[each.keeper.pk]) for each in decisions]
    if plan(edit.action.corpus, proposals, planned.care, planned.scores, planned.family).token != planned.token:
        raise Refused(CHANGED)
    if planned.going:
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


def _holds(grounds: Grounds, proposals: list[Proposal], care: Care) -> dict[int, Hold | None]:
    if care == Care.SINGLE:
        holds = {loser.pk: Hold.LOCKED if loser.locked else None for loser, _ in proposals}
    else:
        holds = {loser.pk: grounds.hold(loser, keeper, care == Care.FAMILY) for loser, keeper in proposals}
    fellows = defaultdict(set)
    for loser, keeper in proposals:
        if not holds[loser.pk]:
            fellows[keeper.pk].add(loser.pk)
    for loser, keeper in proposals:
        needed = Hold.KEEPER if loser.pk in fellows else None
        holds[loser.pk] = holds[loser.pk] or needed or grounds.among(loser, fellows.get(keeper.pk, ()))
    return holds
