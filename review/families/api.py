from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api import CorpusAPIView
from corpus.models import Role
from corpus.rest import Pagination
from review.decisions.lookup import exercise_or_404
from review.families import across, previews
from review.families import serializers as shapes
from review.params import checked
from review.retirement_api import RetirementSerializer, plan_data, retirement
from similarity.models import Branch, CorpusFamily

_MEMBERS = 100


class Family(CorpusAPIView):
    roles = {"GET": Role.VIEWER, "POST": Role.EDITOR}
    serializer_class = shapes.FamilyChoice

    @extend_schema(parameters=[shapes.FamilyQuery], responses=shapes.FamilyPlanSerializer)
    def get(self, request: Request, exercise_id: int, **_: Any) -> Response:
        """What deciding this exercise's family would do."""
        given = checked(shapes.FamilyQuery, request.query_params)
        shown = previews.as_asked(self.member, exercise_or_404(self.corpus, exercise_id), given)
        data = plan_data(self.corpus, shown.plan) | {
            "members": [one.pk for one in shown.members],
            "more": shown.more,
            "keepers": [line for line in shown.lines(given["keep"]) if line.why_kept],
            "weakest": [one.pk for one in shown.weakest],
            "weakest_score": shown.weakest_score,
            "token": shown.token,
            "texts_token": shown.texts_token,
        }
        return Response(shapes.FamilyPlanSerializer(data).data)

    @extend_schema(responses=RetirementSerializer)
    def post(self, request: Request, exercise_id: int, **_: Any) -> Response:
        """Retire what was previewed, with the same choices."""
        given = self.valid()
        shown = previews.as_asked(self.member, exercise_or_404(self.corpus, exercise_id), given)
        return retirement(previews.resolve(self.corpus, self.member.user, shown, given["token"]))


class ShortPages(Pagination):
    page_size = 20


class WideFamilies(CorpusAPIView):
    """The families that reach across sections."""

    roles = {"GET": Role.VIEWER}
    pagination_class = ShortPages

    def get_queryset(self) -> QuerySet[CorpusFamily]:
        return CorpusFamily.objects.none()

    @extend_schema(parameters=[shapes.WideFamilyQuery], responses=shapes.WideFamilySerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        families = across.families(self.corpus, **checked(shapes.WideFamilyQuery, request.query_params))
        page = across.previews(self.paginate_queryset(families) or [])
        return self.get_paginated_response(shapes.WideFamilySerializer(page, many=True).data)


class Branches(CorpusAPIView):
    """Every section's part of the corpus-wide family that has this exercise, with up to 100 members each."""

    roles = {"GET": Role.VIEWER}

    def get_queryset(self) -> QuerySet[Branch]:
        return Branch.objects.none()

    @extend_schema(operation_id="corpora_across_families_branches", responses=shapes.BranchSerializer(many=True))
    def get(self, request: Request, exercise_id: int, **_: Any) -> Response:
        if not (family := across.around(self.corpus, exercise_id)):
            raise Http404
        page = across.shown(self.paginate_queryset(family.branches.order_by("place")) or [], _MEMBERS)
        return self.get_paginated_response(shapes.BranchSerializer(page, many=True).data)


class Report(CorpusAPIView):
    """What the joining of families did, or why it has not."""

    roles = {"GET": Role.VIEWER}
    serializer_class = shapes.JoiningStandingSerializer

    def get(self, request: Request, **_: Any) -> Response:
        return Response(self.get_serializer(across.standing(self.corpus)).data)
