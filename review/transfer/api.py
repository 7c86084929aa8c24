from dataclasses import asdict

from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api import CorpusAPIView
from corpus.exporting.exports import default_format
from corpus.formats.writing import WRITERS
from corpus.importing.choices import Choices
from corpus.models import Import, Role, Section
from review.params import checked
from review.transfer import prepared_exports, reports, responses, serializers, uploads

_A_FILE = {(200, "*/*"): OpenApiTypes.BINARY}
_IMPORT = serializers.ImportDetailSerializer
_PREPARED = serializers.PreparedExportSerializer


class _ImportView(CorpusAPIView):
    lookup_url_kwarg = "import_id"

    def get_queryset(self) -> QuerySet[Import]:
        if getattr(self, "swagger_fake_view", False):
            return Import.objects.none()
        return uploads.imports_of(self.corpus, self.member.user)


class Imports(_ImportView, ListAPIView[Import]):
    roles = {"GET": Role.EDITOR, "POST": Role.EDITOR}
    parser_classes = [MultiPartParser]
    serializer_class = serializers.ImportSerializer

    def get_queryset(self) -> QuerySet[Import]:
        return super().get_queryset().defer("preview")

    @extend_schema(request=serializers.UploadSerializer, responses={201: _IMPORT})
    def post(self, request: Request, corpus_id: int) -> Response:
        """Upload files for a preview. While `state` is queued or running, ask for the import again."""
        given = checked(serializers.UploadSerializer, request.data)
        job = uploads.start(self.corpus, self.member.user, given.pop("files"), given.pop("text"), Choices(**given))
        return Response(_IMPORT(job).data, status=201)


class ImportDetail(_ImportView):
    roles = {"GET": Role.EDITOR, "PATCH": Role.EDITOR, "DELETE": Role.EDITOR}
    serializer_class = _IMPORT

    def get(self, request: Request, corpus_id: int, import_id: int) -> Response:
        """One of your imports, with its progress and its preview. It is kept for a day."""
        return Response(_IMPORT(self.get_object()).data)

    @extend_schema(request=serializers.ReadingSerializer)
    def patch(self, request: Request, corpus_id: int, import_id: int) -> Response:
        """Change how the files are read, and make the preview again."""
        job = self.get_object()
        uploads.choose(job, **checked(serializers.ReadingSerializer, request.data))
        return Response(_IMPORT(job).data)

    def delete(self, request: Request, corpus_id: int, import_id: int) -> Response:
        """Drop the upload, and stop the import if it is under way."""
        uploads.discard(self.get_object())
        return Response(status=204)


class Apply(_ImportView):
    roles = {"POST": Role.EDITOR}

    @extend_schema(request=serializers.AnswersSerializer, responses={202: _IMPORT})
    def post(self, request: Request, corpus_id: int, import_id: int) -> Response:
        """Import what the preview showed. `stage` becomes `done`, or `preview` again if the corpus has changed."""
        job = self.get_object()
        uploads.apply(job, **checked(serializers.AnswersSerializer, request.data))
        return Response(_IMPORT(job).data, status=202)


class _ExportView(CorpusAPIView):
    roles = {"GET": Role.VIEWER}

    def asked(self) -> tuple[str, Section | None]:
        query = checked(serializers.ExportSerializer, self.request.query_params)
        section = get_object_or_404(self.corpus.sections, pk=query["section"]) if "section" in query else None
        return responses.allowed_format(self.member, query.get("format", "")) or default_format(self.corpus), section


class Export(_ExportView):
    @extend_schema(parameters=[serializers.ExportSerializer], responses=_A_FILE)
    def get(self, request: Request, corpus_id: int) -> HttpResponseBase:
        """Your own file, cleaned; the active exercises in another format; or the change list as a table."""
        return prepared_exports.download(self.member, *self.asked())


class Prepared(_ExportView):
    roles = {"GET": Role.VIEWER, "POST": Role.VIEWER}

    @extend_schema(parameters=[serializers.ExportSerializer], request=None, responses={202: _PREPARED})
    def post(self, request: Request, corpus_id: int) -> Response:
        """Have a job make a large export, in place of your last one. Once it is complete, `export/` hands it out."""
        job = prepared_exports.prepare(self.corpus, self.member.user, *self.asked())
        return Response(_PREPARED(job).data, status=202)

    @extend_schema(parameters=[serializers.ExportSerializer], responses=_PREPARED)
    def get(self, request: Request, corpus_id: int) -> Response:
        """Its progress, and then its losses. It is no longer found once the corpus has changed."""
        job = get_object_or_404(prepared_exports.prepared(self.corpus, self.member.user, *self.asked()))
        return Response(_PREPARED(job).data)


class Losses(_ExportView):
    @extend_schema(parameters=[serializers.ExportSerializer], responses=serializers.LossesSerializer)
    def get(self, request: Request, corpus_id: int) -> Response:
        """What an export in this format cannot carry, and of which exercises."""
        found = reports.losses(self.corpus, *self.asked(), self.member.can_edit)
        return Response({"losses": list(map(str, found)), "details": list(map(asdict, found))})


class Changes(_ExportView):
    filter_backends = []

    @extend_schema(parameters=[serializers.ScopeSerializer], responses=serializers.ChangeSerializer(many=True))
    def get(self, request: Request, corpus_id: int) -> Response:
        """What was retired, edited, moved, reordered or added since it was imported, by the source's own ids."""
        page = self.paginate_queryset(reports.changes(self.corpus, self.asked()[1])) or []
        return self.get_paginated_response([change._asdict() for change in page])


class Template(_ExportView):
    @extend_schema(parameters=[OpenApiParameter("kind", str, "path", enum=list(WRITERS))], responses=_A_FILE)
    def get(self, request: Request, corpus_id: int, kind: str) -> HttpResponse:
        """A small example file to fill in."""
        return responses.example(kind)
