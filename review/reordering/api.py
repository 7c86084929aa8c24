from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api import CorpusAPIView
from corpus.models import Role
from review.models import Reordering, SectionOrder
from review.params import Id, checked
from review.reordering import new_order, order_files, proposals
from review.serializers import ActionSerializer


class ReorderingInput(serializers.Serializer[Any]):
    section = Id(default=None, allow_null=True, help_text="Left out: the whole corpus.")
    gentle = serializers.BooleanField(default=False, help_text="Only break up close repeats, with few moves.")
    stages = serializers.CharField(
        default="", allow_blank=True, help_text="A carried column whose values keep their order."
    )


class ApplyOrdersInput(serializers.Serializer[Any]):
    section = Id(default=None, allow_null=True, help_text="Left out: every section of the proposal.")
    skip_stale = serializers.BooleanField(default=False, help_text="Leave out sections that have changed since.")


class ReorderingSerializer(serializers.ModelSerializer[Reordering]):
    state = serializers.CharField(help_text="queued, running, complete or failed.")

    class Meta:
        model = Reordering
        fields = ["id", "section", "gentle", "stages", "state", "step", "done", "total", "error", "created"]


class SectionOrderSerializer(serializers.ModelSerializer[SectionOrder]):
    title = serializers.CharField(source="section.title")
    present = serializers.ListField(child=serializers.IntegerField())
    order = serializers.ListField(child=serializers.IntegerField())
    standing = serializers.SerializerMethodField(help_text="ready, applied, stale or unchanged.")

    class Meta:
        model = SectionOrder
        exclude = ["id", "reordering", "fingerprint"]

    def get_standing(self, order: SectionOrder) -> str:
        return self.context["standings"][order.section_id]


class Reorderings(CorpusAPIView, ListAPIView):
    """The latest proposals. Posting starts one: a small one comes back complete, a large one is polled."""

    roles = {"GET": Role.EDITOR, "POST": Role.EDITOR}
    serializer_class = ReorderingSerializer

    def get_queryset(self) -> QuerySet[Reordering]:
        return self.corpus.reorderings.order_by("-id")

    @extend_schema(request=ReorderingInput, responses={202: ReorderingSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        given = checked(ReorderingInput, request.data)
        section = given["section"] and get_object_or_404(self.corpus.sections, pk=given["section"])
        job = proposals.start(self.corpus, self.member.user, section, given["gentle"], given["stages"])
        return Response(ReorderingSerializer(job).data, status=202)


class ProposalView(CorpusAPIView):
    roles = {"GET": Role.EDITOR}

    @property
    def job(self) -> Reordering:
        return get_object_or_404(self.corpus.reorderings, pk=self.kwargs["proposal_id"])


class Proposal(ProposalView):
    """A proposal's progress. Deleting discards it, and stops it if it is still at work."""

    roles = {"GET": Role.EDITOR, "DELETE": Role.EDITOR}
    serializer_class = ReorderingSerializer

    def get(self, request: Request, **_: Any) -> Response:
        return Response(ReorderingSerializer(self.job).data)

    def delete(self, request: Request, **_: Any) -> Response:
        self.job.delete()
        return Response(status=204)


class Orders(ProposalView):
    """Each section's present and proposed order, as exercise ids."""

    @extend_schema(responses=SectionOrderSerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        job = self.job
        page = self.paginate_queryset(order_files.orders_of(job))
        standings = new_order.standings(job, [order.section_id for order in page or ()])
        shown = SectionOrderSerializer(page, many=True, context={"standings": standings})
        return self.get_paginated_response(shown.data)


class Apply(ProposalView):
    """Put the proposed orders into effect. A section that has changed since is refused."""

    roles = {"POST": Role.EDITOR}
    serializer_class = ApplyOrdersInput

    @extend_schema(responses=ActionSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        given = self.valid()
        action = new_order.apply(self.job, self.member.user, given["section"], given["skip_stale"])
        return Response(ActionSerializer(action).data)


class Export(ProposalView):
    """The proposed orders as a table, or as the JSON of `dittograph reorder`."""

    @extend_schema(
        parameters=[OpenApiParameter("kind", str, "path", enum=order_files.FORMATS)],
        responses={(200, "*/*"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, kind: str, **_: Any) -> HttpResponse:
        return order_files.download(self.job, kind)
