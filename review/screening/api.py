from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api import CorpusAPIView
from corpus.models import Role
from corpus.rest import JSONParser
from review.models import Batch, Screened
from review.params import checked
from review.screening import accept_drafts, batches, serializers
from review.screening.deliveries import download
from review.serializers import ActionSerializer


class Batches(CorpusAPIView, ListAPIView):
    """Screened batches, newest first. Post drafts to screen them: none is added to the corpus."""

    roles = {"GET": Role.EDITOR, "POST": Role.EDITOR}
    parser_classes = [JSONParser, MultiPartParser]
    serializer_class = serializers.BatchSerializer

    def get_queryset(self) -> QuerySet[Batch]:
        return self.corpus.batches.order_by("-id")

    @extend_schema(request=serializers.DraftsInput, responses={201: serializers.ScreenedBatchSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        given = checked(serializers.DraftsInput, request.data)
        files = batches.read(serializers.sources_of(given), given["language"])
        batch = batches.screen(self.corpus, self.member.user, files, given["section"])
        return Response(serializers.ScreenedBatchSerializer(batch).data, status=201)


class Drafts(CorpusAPIView, ListAPIView):
    """A batch's drafts, each with its finding and its nearest exercise, draft and family."""

    roles = {"GET": Role.EDITOR}
    serializer_class = serializers.ScreenedSerializer
    queryset = Screened.objects.none()
    filterset_fields = ["passed", "finding", "ticked"]

    def get_queryset(self) -> QuerySet[Screened]:
        if getattr(self, "swagger_fake_view", False):
            return self.queryset
        return get_object_or_404(self.corpus.batches, pk=self.kwargs["batch_id"]).drafts.order_by("number")


class Accept(CorpusAPIView):
    """Import drafts of a batch as new exercises."""

    roles = {"POST": Role.EDITOR}
    serializer_class = serializers.AcceptInput

    @extend_schema(responses=ActionSerializer)
    def post(self, request: Request, batch_id: int, **_: Any) -> Response:
        batch = get_object_or_404(self.corpus.batches, pk=batch_id)
        return Response(ActionSerializer(accept_drafts.accept(batch, self.member.user, **self.valid())).data)


class Download(CorpusAPIView):
    """The batch as a table, with a verdict and a reason beside each row."""

    roles = {"GET": Role.EDITOR}

    @extend_schema(parameters=[serializers.DownloadQuery], responses={(200, "*/*"): OpenApiTypes.BINARY})
    def get(self, request: Request, batch_id: int, **_: Any) -> HttpResponse:
        batch = get_object_or_404(self.corpus.batches, pk=batch_id)
        return download(batch, checked(serializers.DownloadQuery, request.query_params)["table"])
