"""Two exercises as they stand side by side."""

from dataclasses import dataclass

from corpus.content import Content
from corpus.models import Exercise
from similarity.engine.pairs.alignment import Span, marked

_LONG_TEXT = 220


@dataclass(frozen=True)
class Side:
    letter: str
    exercise: Exercise
    content: Content
    spans: list[Span]

    @property
    def is_long(self) -> bool:
        return len(self.content.text) > _LONG_TEXT


def sides(a: Exercise, b: Exercise) -> tuple[Side, Side]:
    left, right = marked(a.content, b.content)
    return Side("A", a, a.content, left), Side("B", b, b.content, right)
