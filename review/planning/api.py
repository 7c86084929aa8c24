from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api import CorpusAPIView
from corpus.models import Role, Section
from review.downloads import TABLES
from review.params import checked
from review.planning import (
    brief_data,
    briefs,
    families,
    files,
    lessons,
    needs,
    notes,
    serializers,
    thinning,
    trend,
    wishes,
)
from review.serializers import ActionSerializer

A_TABLE = OpenApiParameter("kind", str, "path", enum=TABLES)


class Plan(CorpusAPIView):
    """Each analysed section's diagnosis, with how many exercises to write and replace. The neediest come first."""

    roles = {"GET": Role.VIEWER}

    @extend_schema(parameters=[serializers.PlanQuery], responses=serializers.NeedSerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        found = needs.chosen(needs.of_corpus(self.corpus), **checked(serializers.PlanQuery, request.query_params))
        return self.get_paginated_response(serializers.NeedSerializer(self.paginate_queryset(found), many=True).data)


class PlanFile(CorpusAPIView):
    """The plan as a table."""

    roles = {"GET": Role.VIEWER}

    @extend_schema(parameters=[serializers.PlanQuery, A_TABLE], responses={(200, "*/*"): OpenApiTypes.BINARY})
    def get(self, request: Request, kind: str, **_: Any) -> HttpResponse:
        return files.plan(self.corpus, kind, **checked(serializers.PlanQuery, request.query_params))


class Trend(CorpusAPIView):
    """The corpus's totals after each run, newest first, with the actions that led to them."""

    roles = {"GET": Role.VIEWER}

    @extend_schema(responses=serializers.TrendPointSerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        points = trend.points(self.corpus, self.paginate_queryset(trend.runs_of(self.corpus)) or [])
        return self.get_paginated_response(serializers.TrendPointSerializer(points, many=True).data)


class SectionView(CorpusAPIView):
    roles = {"GET": Role.VIEWER}

    @property
    def section(self) -> Section:
        return get_object_or_404(self.corpus.sections, pk=self.kwargs["section_id"])


class Brief(SectionView):
    """What the section's next batch should add and avoid."""

    serializer_class = brief_data.NextBatchSerializer

    def get(self, request: Request, **_: Any) -> Response:
        return Response(self.get_serializer(briefs.required(self.corpus, self.section, self.member.is_blind)).data)


class BriefMarkdown(SectionView):
    """The brief, to hand to an author or paste into a generator."""

    @extend_schema(responses={(200, "text/markdown"): OpenApiTypes.STR})
    def get(self, request: Request, **_: Any) -> HttpResponse:
        return files.brief(self.member, self.section)


class Coverage(SectionView):
    """The section's syllabus, and each use of one of its forms with the trigger and the task type."""

    serializer_class = serializers.CoverageSerializer

    def get(self, request: Request, **_: Any) -> Response:
        section = self.section
        loaded = lessons.required_result(section)
        lesson = lessons.of_result(section, loaded)
        uses = [
            use._asdict()
            | {"exercise": loaded.exercise_ids[use.row], "form": use.form.text, "is_class": use.form.is_class}
            for use in lesson.coverage.uses
        ]
        shown = {"syllabus": lesson.syllabus, "token": lessons.token(section), "uses": uses}
        return Response(self.get_serializer(shown | {"trigger_kind": lesson.coverage.trigger_kind}).data)


class Syllabus(SectionView):
    """Set the forms that the section teaches, or go back to the suggestion."""

    roles = {"PUT": Role.EDITOR}
    serializer_class = serializers.SyllabusInput

    @extend_schema(responses=ActionSerializer)
    def put(self, request: Request, **_: Any) -> Response:
        action = lessons.set_syllabus(self.corpus, self.member.user, self.section, **self.valid())
        return Response(ActionSerializer(action).data)


class BatchWishes(CorpusAPIView):
    """For each section that a batch's drafts are meant for, which of its brief's wishes they meet."""

    roles = {"GET": Role.EDITOR}

    @extend_schema(responses=brief_data.WishReportSerializer(many=True))
    def get(self, request: Request, batch_id: int, **_: Any) -> Response:
        page = self.paginate_queryset(wishes.of_batch(get_object_or_404(self.corpus.batches, pk=batch_id)))
        return self.get_paginated_response(brief_data.WishReportSerializer(page, many=True).data)


class Families(SectionView):
    """The section's families of three or more, the largest first, with their summaries and notes."""

    @extend_schema(responses=serializers.FamilySummarySerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        page = families.with_examples(self.paginate_queryset(families.of_section(self.section)) or [])
        return self.get_paginated_response(serializers.FamilySummarySerializer(page, many=True).data)


class WithdrawnNotes(SectionView):
    """The section's notes whose families have lost a member, newest first."""

    @extend_schema(responses=serializers.NoteSerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        section = self.section
        page = self.paginate_queryset(families.withdrawn_notes(section, families.of_section(section)))
        return self.get_paginated_response(serializers.NoteSerializer(page, many=True).data)


class KeepVaried(SectionView):
    """Keep the section's most varied exercises. Get the proposal, then post its token to apply it."""

    roles = {"GET": Role.EDITOR, "POST": Role.EDITOR}
    serializer_class = serializers.ThinningInput

    @extend_schema(parameters=[serializers.ThinningQuery], responses=serializers.ThinningSerializer)
    def get(self, request: Request, **_: Any) -> Response:
        asked = checked(serializers.ThinningQuery, request.query_params)
        return Response(serializers.ThinningSerializer(thinning.propose(self.corpus, self.section, **asked)).data)

    @extend_schema(responses=ActionSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        given = self.valid()
        proposal = thinning.propose(self.corpus, self.section, given.get("count"), given["exactly"])
        return Response(ActionSerializer(thinning.apply(self.corpus, self.member.user, proposal, given["token"])).data)


class FamilyNote(CorpusAPIView):
    """Replace or remove the note on the family of this exercise."""

    roles = {"PUT": Role.EDITOR}
    serializer_class = serializers.NoteInput

    @extend_schema(responses=ActionSerializer)
    def put(self, request: Request, exercise_id: int, **_: Any) -> Response:
        exercise = get_object_or_404(self.corpus.exercises, pk=exercise_id)
        return Response(ActionSerializer(notes.write(self.corpus, self.member.user, exercise, **self.valid())).data)
