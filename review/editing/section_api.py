from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api import CorpusAPIView
from corpus.models import Role, Section
from review.editing import sections
from review.editing.serializers import SavedSectionSerializer, SectionSerializer, SectionsQuery
from review.models import Action
from review.params import checked


class _Sections(CorpusAPIView):
    serializer_class = SectionSerializer

    def section(self, pk: int) -> Section:
        return get_object_or_404(sections.listed(self.corpus), pk=pk)

    def saved(self, action: Action, section: Section) -> Any:
        return SavedSectionSerializer({"action": action, "section": self.section(section.pk)}).data


class Sections(_Sections):
    roles = {"GET": Role.VIEWER, "POST": Role.EDITOR}

    @extend_schema(parameters=[SectionsQuery], responses=SectionSerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        """The sections in the order of the course."""
        found = sections.listed(self.corpus, **checked(SectionsQuery, request.query_params))
        return self.get_paginated_response(SectionSerializer(self.paginate_queryset(found), many=True).data)

    @extend_schema(responses={201: SavedSectionSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        """Create a section."""
        return Response(self.saved(*sections.create(self.corpus, self.member.user, **self.valid())), status=201)


class SectionDetail(_Sections):
    roles = {"GET": Role.VIEWER, "PATCH": Role.EDITOR}

    @extend_schema(operation_id="section_retrieve")
    def get(self, request: Request, section_id: int, **_: Any) -> Response:
        """One section."""
        return Response(SectionSerializer(self.section(section_id)).data)

    @extend_schema(responses=SavedSectionSerializer)
    def patch(self, request: Request, section_id: int, **_: Any) -> Response:
        """Rename, describe or move a section."""
        section, given = self.section(section_id), checked(SectionSerializer, request.data, partial=True)
        return Response(self.saved(sections.change(self.corpus, self.member.user, section, **given), section))
