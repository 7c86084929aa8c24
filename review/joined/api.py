from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api import CorpusAPIView
from corpus.models import Role
from corpus.rest import Pagination
from review.joined import listing
from review.joined import serializers as shapes
from review.params import checked
from similarity.models import Branch, CorpusFamily

_MEMBERS = 100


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
        families = listing.families(self.corpus, **checked(shapes.WideFamilyQuery, request.query_params))
        page = listing.previews(self.paginate_queryset(families) or [])
        return self.get_paginated_response(shapes.WideFamilySerializer(page, many=True).data)


class Branches(CorpusAPIView):
    """Every section's part of the corpus-wide family that has this exercise, with up to 100 members each."""

    roles = {"GET": Role.VIEWER}

    def get_queryset(self) -> QuerySet[Branch]:
        return Branch.objects.none()

    @extend_schema(operation_id="corpora_across_families_branches", responses=shapes.BranchSerializer(many=True))
    def get(self, request: Request, exercise_id: int, **_: Any) -> Response:
        if not (family := listing.around(self.corpus, exercise_id)):
            raise Http404
        page = listing.shown(self.paginate_queryset(family.branches.order_by("place")) or [], _MEMBERS)
        return self.get_paginated_response(shapes.BranchSerializer(page, many=True).data)


class Report(CorpusAPIView):
    """What the joining of families did, or why it has not."""

    roles = {"GET": Role.VIEWER}
    serializer_class = shapes.JoiningStandingSerializer

    def get(self, request: Request, **_: Any) -> Response:
        return Response(self.get_serializer(listing.standing(self.corpus)).data)
