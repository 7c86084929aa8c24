"""A brief, and how far a batch meets it, as JSON."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from corpus.content import spoken
from review.planning.briefs import SectionBrief
from review.planning.examples import as_json
from review.planning.serializers import FamilySummarySerializer, NeedSerializer, SyllabusSerializer
from similarity.engine.planning.batch import EXAMPLES
from similarity.engine.planning.slots import quoted


class OveruseSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    count = serializers.IntegerField()
    total = serializers.IntegerField()
    unit = serializers.CharField()


class WishSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    wanted = serializers.IntegerField(help_text="How many drafts should be so. 0 for something to avoid.")


class NamedExerciseSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    text = serializers.CharField(source="content.inline")


class ReplacementSerializer(serializers.Serializer[Any]):
    exercise = NamedExerciseSerializer(source="item")
    kind = serializers.CharField(help_text="duplicate, variant or frame.")
    repeats = NamedExerciseSerializer(source="other", allow_null=True)
    frame = serializers.CharField()


_overuses = extend_schema_field(OveruseSerializer(many=True))


class NextBatchSerializer(serializers.Serializer[Any]):
    task = serializers.CharField(source="brief.task")
    plan = NeedSerializer(source="need")
    languages = serializers.ListField(child=serializers.CharField())
    syllabus = SyllabusSerializer(source="brief.syllabus")
    to_have = WishSerializer(source="brief.to_have", many=True)
    to_avoid = WishSerializer(source="brief.to_avoid", many=True)
    replace = ReplacementSerializer(source="replacements", many=True, help_text="The first 40.")
    conflicts = serializers.ListField(child=NamedExerciseSerializer(many=True))
    used_sentences = serializers.ListField(source="brief.used_sentences", child=serializers.CharField())
    samples = serializers.SerializerMethodField(help_text="Drafts, each as a line of JSON.")
    answers = serializers.SerializerMethodField(help_text="Overused, and no form of the syllabus.")
    frames = serializers.SerializerMethodField()
    words = serializers.SerializerMethodField()
    lengths = serializers.SerializerMethodField()
    gap_positions = serializers.SerializerMethodField()
    only_distractors = serializers.SerializerMethodField(help_text="Forms of the syllabus that are never right.")
    families = FamilySummarySerializer(many=True)

    def get_samples(self, found: SectionBrief) -> list[str]:
        return [as_json(found.brief.contents[row]) for row in islice(found.brief.examples(), EXAMPLES)]

    @_overuses
    def get_answers(self, found: SectionBrief) -> Any:
        return _counted(found, ((quoted(text), count) for text, count in found.brief.overused_answers))

    @_overuses
    def get_frames(self, found: SectionBrief) -> Any:
        return _counted(found, ((quoted(each.frame), len(each.members)) for each in found.brief.lesson.variety.drills))

    @_overuses
    def get_words(self, found: SectionBrief) -> Any:
        return _counted(found, ((quoted(text), count) for text, count in found.brief.lesson.variety.words))

    @_overuses
    def get_lengths(self, found: SectionBrief) -> Any:
        length = found.brief.lesson.variety.length
        return _counted(found, [(str(length), length.exercises)] if length else [])

    @_overuses
    def get_gap_positions(self, found: SectionBrief) -> Any:
        return _counted(found, filter(None, [found.brief.lesson.variety.place]))

    @_overuses
    def get_only_distractors(self, found: SectionBrief) -> Any:
        lesson = found.brief.lesson
        offered = [{spoken(wrong).lower() for gap in one.gaps for wrong in gap.distractors} for one in lesson.contents]
        missing = [each.form for each in lesson.variety.shortages if not each.exercises]
        counts = ((quoted(form), sum(form.lower() in wrong for wrong in offered)) for form in missing)
        return _counted(found, (each for each in counts if each[1]))


class WishOutcomeSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    wanted = serializers.IntegerField(help_text="0 for something to avoid.")
    drafts = serializers.ListField(child=serializers.IntegerField(), help_text="The numbers of those that are so.")
    count = serializers.IntegerField(help_text="What is set against `wanted`.")
    is_met = serializers.BooleanField()


class WishReportSerializer(serializers.Serializer[Any]):
    section = serializers.IntegerField(source="section.pk")
    title = serializers.CharField(source="section.title")
    wishes = WishOutcomeSerializer(many=True)


def _counted(found: SectionBrief, counts: Iterable[tuple[str, int]]) -> list[dict[str, Any]]:
    total = found.need.size
    return [{"label": label, "count": count, "total": total, "unit": "exercises"} for label, count in counts]
