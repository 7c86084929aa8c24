"""Two exercises as they stand side by side."""

from dataclasses import dataclass

from corpus.content import Content
from corpus.models import Exercise


@dataclass(frozen=True)
class Side:
    letter: str
    exercise: Exercise
    content: Content
    other: Content


def sides(a: Exercise, b: Exercise) -> tuple[Side, Side]:
    return Side("A", a, a.content, b.content), Side("B", b, b.content, a.content)
