"""Deciding a family. By default only its duplicates go; with a count, the most varied so many stay."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.contrib.auth.models import User

from corpus.errors import Refused
from corpus.fingerprints import fingerprint
from corpus.models import Corpus, Exercise, Member
from review import members_table
from review.decisions import duplicates, guards, retirements
from review.decisions.retirements import Plan
from review.families import members as membership
from review.families.thinning import thinned
from review.models import Action
from similarity import live


class TooFew(Refused):
    pass


@dataclass(frozen=True)
class Preview:
    members: list[Exercise]
    left: membership.Left
    plan: Plan
    # How many of those that go are duplicates.
    duplicates: int
    weakest: tuple[Exercise, Exercise]
    weakest_score: float

    @property
    def more(self) -> int:
        return self.left.texts

    @property
    def texts_token(self) -> str:
        return guards.texts_token(self.members)

    @property
    def token(self) -> str:
        return fingerprint([self.plan.token, self.texts_token])

    @property
    def staying(self) -> list[Exercise]:
        return self.plan.staying(self.members)

    @property
    def is_thinned(self) -> bool:
        return len(self.plan.going) > self.duplicates

    def lines(self, chosen: Collection[int]) -> list[members_table.Line]:
        return members_table.lines(self.members, self.plan, chosen, are_duplicates=not self.is_thinned)


def as_asked(member: Member, exercise: Exercise, given: dict[str, Any], most: int | None = None) -> Preview:
    """For a FamilyQuery. Past `most` members, copies are left out."""
    corpus, care = member.corpus, duplicates.care_for(member.is_blind, given["again"])
    members, left = membership.of(corpus, exercise, given.get("cut"), given.get("members"), given["across"], most)
    if len(members) < 2:
        raise TooFew("Fewer than two members of this family are left, so there is nothing to decide.")
    belonging, keep = _without(members, given["out"]), set(given["keep"])
    plan = sure = duplicates.among(corpus, belonging, care, keep)
    if (count := given.get("count")) and (room := max(count - len(members) + len(belonging), 1)) < len(belonging):
        plan = thinned(corpus, sure.staying(belonging), room, keep, sure)
    return Preview(members, left, plan, len(sure.going), *_weakest(corpus, members))


def resolve(corpus: Corpus, user: User, shown: Preview, seen: str) -> Action:
    if seen != shown.token:
        raise Refused(guards.CHANGED)
    return retirements.retire(corpus, user, shown.plan)


def _without(members: Sequence[Exercise], out: Collection[int]) -> list[Exercise]:
    digests = {one.current.digest for one in members if one.pk in out}
    return [one for one in members if one.current.digest not in digests]


def _weakest(corpus: Corpus, members: Sequence[Exercise]) -> tuple[tuple[Exercise, Exercise], float]:
    texts = list({one.current.digest: one for one in members}.values())
    if len(texts) < 2:
        return (members[0], members[1]), 1.0
    scores = live.texts_of(corpus, texts).scores + 2 * np.tri(len(texts))
    a, b = np.unravel_index(scores.argmin(), scores.shape)
    return (texts[a], texts[b]), round(float(scores[a, b]), 6)
