"""What a text would be found with, and how it scores, while it is being typed."""

from dataclasses import dataclass
from typing import Any

from django.shortcuts import get_object_or_404

from corpus.content import Content
from corpus.models import Corpus, Exercise
from review import banks
from review.decisions.lookup import exercise_or_404, fetch, with_sections
from review.editing import drafts
from similarity import live
from similarity.engine.findings import FindingKind

NEIGHBOURS = 5


@dataclass(frozen=True)
class Found:
    exercise: Exercise
    finding: FindingKind
    reason: str


@dataclass(frozen=True)
class Twin:
    """`finding` is empty once the draft is fresh practice beside it."""

    exercise: Exercise
    comparison: live.Comparison
    finding: FindingKind | None
    reason: str


@dataclass(frozen=True)
class Trial:
    twin: Twin | None
    findings: list[Found]
    neighbours: list[live.Match]
    unseen: int

    @property
    def other_findings(self) -> list[Found]:
        return [each for each in self.findings if not self.twin or each.exercise != self.twin.exercise]


def try_out(
    corpus: Corpus, content: Content, exercise: Exercise | None, twin: Exercise | None, section_id: int | None = None
) -> Trial:
    """`exercise` is the one being rewritten, which is no neighbour of its own. A new one has a `section_id`."""
    bank = banks.held(corpus)
    related = bank.matches(content, exercise.section_id if exercise else section_id, exercise.pk if exercise else None)
    shown = with_sections(fetch(corpus, [each.exercise_id for each in related[:NEIGHBOURS]]))
    findings = [Found(shown[each.exercise_id], each.kind, each.reason) for each in related if each.exercise_id in shown]
    near = live.nearest(corpus, [content], k=NEIGHBOURS, exclude=[exercise.pk] if exercise else [])
    beside = None
    if twin:
        both = near.drafts + live.texts_of(corpus, [twin], near.drafts.profile)
        alike = bank.duplicates_of(twin)
        links = [each for each in related if each.exercise_id in alike]
        link = min(links, key=lambda each: each.exercise_id != twin.pk, default=None)
        beside = Twin(twin, both.compare([(0, 1)])[0], link.kind if link else None, link.reason if link else "")
    return Trial(beside, findings, near.matches[0], near.unseen)


def subjects(corpus: Corpus, given: dict[str, Any]) -> tuple[Content, Exercise | None, Exercise | None]:
    """For a TrialQuery: what the draft starts from, the exercise that it would replace, and its twin."""
    exercise, twin = (exercise_or_404(corpus, given[key]) if key in given else None for key in ("exercise", "twin"))
    if exercise:
        return exercise.content, exercise, twin
    if "section" in given:
        return drafts.blank(get_object_or_404(corpus.sections, pk=given["section"])), None, twin
    return Content("", ()), None, twin
