"""Fetching the exercises that a request names."""

from typing import Any

from django.shortcuts import get_object_or_404

from corpus.content import Content
from corpus.models import Corpus, Exercise
from review.decisions.lookup import exercise_or_404
from review.editing import drafts


def subjects(corpus: Corpus, given: dict[str, Any]) -> tuple[Content, Exercise | None, Exercise | None]:
    """For a TrialQuery: what the draft starts from, the exercise that it would replace, and its twin."""
    exercise, twin = (exercise_or_404(corpus, given[key]) if key in given else None for key in ("exercise", "twin"))
    if exercise:
        return exercise.content, exercise, twin
    if "section" in given:
        return drafts.blank(get_object_or_404(corpus.sections, pk=given["section"])), None, twin
    return Content("", ()), None, twin
