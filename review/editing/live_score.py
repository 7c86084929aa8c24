"""How a text scores while it is being typed."""

from dataclasses import dataclass

from corpus.content import Content
from corpus.models import Corpus, Exercise
from similarity import live
from similarity.engine.pairs.alignment import Span, marked
from similarity.engine.pairs.explanation import Explanation

NEIGHBOURS = 5


@dataclass(frozen=True)
class Twin:
    exercise: Exercise
    comparison: live.Comparison
    explanation: Explanation
    spans: tuple[list[Span], list[Span]]


@dataclass(frozen=True)
class Trial:
    twin: Twin | None
    neighbours: list[live.Match]
    unseen: int


def try_out(corpus: Corpus, content: Content, exercise: Exercise | None, twin: Exercise | None) -> Trial:
    """`exercise` is the one being rewritten, which is no neighbour of its own."""
    found = live.nearest(corpus, [content], k=NEIGHBOURS, exclude=[exercise.pk] if exercise else [])
    beside = None
    if twin:
        both = found.drafts + live.texts_of(corpus, [twin], found.drafts.profile)
        beside = Twin(twin, *both.explain(0, 1), marked(content, twin.content))
    return Trial(beside, found.matches[0], found.unseen)
