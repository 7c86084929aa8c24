from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from corpus.api import CorpusAPIView
from corpus.models import Role
from review.params import Id, checked
from review.reports import corpus_report, delivery_report, responses

_A_FILE = {(200, "text/html"): OpenApiTypes.BINARY}


class ReportQuery(serializers.Serializer[Any]):
    section = Id(required=False)


class CorpusReport(CorpusAPIView):
    """The report of the corpus or of one section, as one HTML file."""

    roles = {"GET": Role.VIEWER}

    @extend_schema(parameters=[ReportQuery], responses=_A_FILE)
    def get(self, request: Request, **_: Any) -> HttpResponse:
        asked = checked(ReportQuery, request.query_params).get("section")
        section = get_object_or_404(self.corpus.sections, pk=asked) if asked else None
        return responses.download(corpus_report.report_of(self.corpus, section, self.member.is_blind))


class DeliveryReport(CorpusAPIView):
    """The report of a screened batch, as one HTML file."""

    roles = {"GET": Role.EDITOR}

    @extend_schema(responses=_A_FILE)
    def get(self, request: Request, batch_id: int, **_: Any) -> HttpResponse:
        return responses.download(delivery_report.report_of(get_object_or_404(self.corpus.batches, pk=batch_id)))
