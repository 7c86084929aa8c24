"""Labelled pairs with their exercises, so that a page or a command can show their words."""

from collections.abc import Iterable
from typing import NamedTuple

from corpus.bulk import among
from corpus.models import Exercise


class Named(NamedTuple):
    a: Exercise
    b: Exercise
    score: float
    redundant: bool


def named(pairs: Iterable[tuple[int, int, float, bool]]) -> list[Named]:
    pairs = list(pairs)
    exercises = Exercise.everything.filter(pk__in=among(pk for pair in pairs for pk in pair[:2]))
    found = {one.pk: one for one in exercises.select_related("revision")} if pairs else {}
    return [Named(found[a], found[b], score, truth) for a, b, score, truth in pairs if a in found and b in found]
