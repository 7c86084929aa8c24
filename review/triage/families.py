"""Resolving a family: some members are kept, and each of the rest is retired for the keeper closest to it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from django.contrib.auth.models import User

from corpus.errors import Refused
from corpus.fingerprints import fingerprint
from corpus.models import Corpus, Exercise, Member
from review.decisions import guards, keeps, retirements
from review.decisions.history import acting
from review.decisions.holds import Grounds, Hold, Scores
from review.decisions.keepers import earlier_keepers, suggest
from review.decisions.retirements import Care, Decision, Plan
from review.models import Action
from review.triage.members import of as members_of


class TooFew(Refused):
    pass


@dataclass(eq=False)
class Text:
    """A member with its exact copies. `exercise` is the one of them to keep, if any is."""

    exercise: Exercise
    copies: list[Exercise]
    is_out: bool
    is_chosen: bool
    # Against each of the other texts.
    scores: dict["Text", float] = field(default_factory=dict, repr=False)
    # Why it is a keeper; empty if it is none.
    reason: str = ""
    # The keeper that it was compared with, and what stops it going for that one. The first keepers have none.
    keeper: "Text | None" = None
    score: float = 1.0
    hold: Hold | None = None
    going: list[Decision] = field(default_factory=list)
    held: list[Decision] = field(default_factory=list)


@dataclass(frozen=True)
class Resolution:
    members: list[Exercise]
    texts: list[Text]
    plan: Plan
    weakest: tuple[Exercise, Exercise]
    weakest_score: float

    @property
    def texts_token(self) -> str:
        return guards.texts_token(self.members)

    @property
    def token(self) -> str:
        return fingerprint([self.plan.token, self.texts_token])

    @property
    def staying(self) -> list[Exercise]:
        going = {each.loser.pk for each in self.plan.going}
        return [one for one in self.members if one.pk not in going]


def preview(
    corpus: Corpus,
    members: list[Exercise],
    keep: Collection[int] = (),
    out: Collection[int] = (),
    again: bool = False,
    blind: bool = False,
) -> Resolution:
    """`keep` has the chosen keepers and `out` the members that do not belong. `again` reopens what was kept before."""
    if len(members) < 2:
        raise TooFew("Fewer than two members of this family are left, so there is nothing to decide.")
    texts = _texts(members, set(keep), set(out))
    scores = Scores(corpus)
    pairs = {(a, b): (a.exercise, b.exercise) for a, b in combinations(texts, 2)}
    scores.add(pairs.values())
    for (a, b), pair in pairs.items():
        a.scores[b] = b.scores[a] = scores.score(*pair)
    belonging = [text for text in texts if not text.is_out]
    family = [text.exercise for text in belonging]
    _assign(belonging, Grounds(scores, [one.pk for one in members], family, blind), again)

    stand_ins = {text: text if text.reason else text.keeper for text in texts}
    proposals = [
        (one, keeper.exercise)
        for text, keeper in stand_ins.items()
        if keeper
        for one in text.copies
        if one is not keeper.exercise
    ]
    care = Care.BLIND if blind else Care.FAMILY if again else Care.BULK
    plan = retirements.plan(corpus, proposals, care, scores, family)
    by_digest = {text.exercise.current.digest: text for text in texts}
    for decision in plan.going + plan.held:
        text = by_digest[decision.loser.current.digest]
        (text.held if decision.hold else text.going).append(decision)
    weakest = pairs[min(pairs, key=lambda pair: pair[0].scores[pair[1]])] if pairs else (members[0], members[1])
    return Resolution(members, texts, plan, weakest, scores.score(*weakest))


def as_asked(member: Member, exercise: Exercise, given: dict[str, Any]) -> tuple[Resolution, int]:
    """The preview for a FamilyQuery, and the number of texts that do not fit on its screen."""
    found, more = members_of(member.corpus, exercise, given.get("cut"), given.get("members"))
    return preview(member.corpus, found, given["keep"], given["out"], given["again"], member.is_blind), more


def resolve(corpus: Corpus, user: User, resolution: Resolution, seen: str) -> Action:
    """Retire what was previewed. Those that stay are remembered as kept together, so the family leaves the queue."""
    if seen != resolution.token:
        raise Refused(guards.CHANGED)
    with acting(corpus, user, "retire" if resolution.plan.going else "keep") as edit:
        retirements.apply(edit, resolution.plan)
        keeps.remember(edit, resolution.staying)
    return edit.action


def _texts(members: Sequence[Exercise], keep: set[int], out: set[int]) -> list[Text]:
    groups = defaultdict(list)
    for one in members:
        groups[one.current.digest].append(one)
    texts = []
    for copies in groups.values():
        chosen = [one for one in copies if one.pk in keep]
        is_out = any(one.pk in out for one in copies)
        texts.append(Text(suggest(chosen or copies)[0], copies, is_out, bool(chosen) and not is_out))
    return texts


def _assign(texts: list[Text], grounds: Grounds, again: bool) -> None:
    """Members that no keeper can stand in for may still repeat each other, and then get a keeper of their own."""
    holds = {(a, b): grounds.hold(a.exercise, b.exercise, again) for a in texts for b in texts if a is not b}
    likeness = {a.exercise.pk: sum(a.scores.get(b, 1) for b in texts) / len(texts) for a in texts}
    proven = earlier_keepers(text.exercise for text in texts)
    keepers = [text for text in texts if text.is_chosen]
    for text in keepers:
        text.reason = "You chose it."

    def compare(text: Text) -> None:
        text.keeper = max(keepers, key=lambda other: (not holds[text, other], text.scores[other]))
        text.score, text.hold = text.scores[text.keeper], holds[text, text.keeper]

    while left := [text for text in texts if not text.reason and all(holds[text, keeper] for keeper in keepers)]:
        reach = {a.exercise.pk: [b.exercise.pk for b in left if b is not a and not holds[b, a]] for a in left}
        useful = [text for text in left if reach[text.exercise.pk] or len(text.copies) > 1]
        if keepers and not useful:
            break
        candidates = {text.exercise: text for text in useful or left}
        best, reason = suggest(list(candidates), reach, lambda one: likeness[one.pk], proven)
        text = candidates[best]
        if keepers:
            compare(text)
        text.reason = reason if len(candidates) > 1 else _only_reason(text, reach[best.pk])
        keepers.append(text)
    for text in texts:
        if not text.reason:
            compare(text)


def _only_reason(text: Text, reach: list[int]) -> str:
    return "No other can stand in for as many." if reach else suggest(text.copies)[1]
