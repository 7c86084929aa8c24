"""Scores for those who can do without: findings and verdicts do not wait for an analysis."""

from collections.abc import Sequence

from corpus.errors import Refused
from corpus.models import Corpus, Exercise
from similarity import live


def comparisons(corpus: Corpus, pairs: Sequence[tuple[Exercise, Exercise]]) -> Sequence[live.Comparison | None]:
    """None for each pair while the corpus has no scores."""
    try:
        return live.compare_exercises(corpus, pairs) if pairs else []
    except Refused:
        return [None] * len(pairs)
