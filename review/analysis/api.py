import gzip
from typing import Any

import numpy as np
import orjson
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api import CorpusAPIView
from corpus.models import Member, Role
from review.analysis import heatmap, overview
from review.board import Board, board_of
from review.decisions import queue
from review.params import checked
from review.tiers import TIERS
from similarity.engine.arrays import plain
from similarity.models import Result, Run
from similarity.runs import queue_run


class RunSerializer(serializers.ModelSerializer[Run]):
    class Meta:
        model = Run
        fields = ["full", "id", "state", "step", "done", "total", "error", "summary", "created", "finished"]
        read_only_fields = fields[1:]


class FiguresSerializer(serializers.ModelSerializer[Result]):
    class Meta:
        model = Result
        fields = ["size", "effective_size", "mean", "median", "maximum", "closeness", "pair_buckets", "nearest_buckets"]


class SectionResultSerializer(serializers.Serializer[Any]):
    section = serializers.IntegerField(source="row.id")
    title = serializers.CharField(source="row.title")
    is_current = serializers.BooleanField(source="row.is_current")
    open_pairs = serializers.IntegerField(source="row.open_pairs")
    findings = serializers.SerializerMethodField(help_text="How many of each tier wait.")
    result = FiguresSerializer(allow_null=True)

    def get_findings(self, shown: dict[str, Any]) -> dict[str, int]:
        return {tier: shown["row"].findings[tier] for tier in TIERS}


class ResultsQuery(serializers.Serializer[Any]):
    q = serializers.CharField(default="", allow_blank=True, help_text="Words of the title or level.")
    sort = serializers.ChoiceField([sign + key for key in overview.SORTS for sign in ("", "-")], required=False)


class ScoresQuery(serializers.Serializer[Any]):
    order = serializers.ChoiceField(["learner", "cluster"], default="learner")
    top = serializers.IntegerField(min_value=0, required=False, help_text="With `left`: the corner of a window.")
    left = serializers.IntegerField(min_value=0, default=0)


class Runs(CorpusAPIView, ListAPIView):
    """The corpus's analyses, newest first. Posting queues one; with `full` it also refits the profile."""

    roles = {"GET": Role.VIEWER, "POST": Role.EDITOR}
    serializer_class = RunSerializer
    filterset_fields = ["state"]

    def get_queryset(self) -> QuerySet[Run]:
        return self.corpus.runs.order_by("-id")

    @extend_schema(responses={202: RunSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        return Response(RunSerializer(queue_run(self.corpus, **self.valid())).data, status=202)


class Results(CorpusAPIView):
    """Each section's figures, the worst first."""

    roles = {"GET": Role.VIEWER}

    @extend_schema(parameters=[ResultsQuery], responses=SectionResultSerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        asked = checked(ResultsQuery, request.query_params)
        search, sort = asked["q"], asked.get("sort") or overview.WORST_FIRST
        waiting = queue.waiting(self.corpus, blind=self.member.is_blind)
        page = self.paginate_queryset(overview.arranged(overview.rows(self.corpus), search, sort, waiting)) or []
        overview.count_findings(page, waiting)
        overview.count_open_pairs(page)
        shown = [{"row": row, "result": result} for row, result in overview.with_results(list(page))]
        return self.get_paginated_response(SectionResultSerializer(shown, many=True).data)


class ResultDetail(CorpusAPIView):
    """A section's figures and, with a row for each of `exercises`, its SciPy linkage, neighbours and strip."""

    roles = {"GET": Role.VIEWER}

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, section_id: int, **_: Any) -> HttpResponse:
        board = _board(self.member, section_id)
        names = ("linkage", "leaf_order", "neighbours", "neighbour_scores", "strip")
        stored = {name: np.ascontiguousarray(getattr(board.loaded.scores, name)) for name in names}
        # Scores have six decimals. The noise after them would double a large section's answer.
        arrays = {name: plain(one) if one.dtype.kind == "f" else one for name, one in stored.items()}
        facts = {"is_current": board.is_current, "exercises": board.loaded.exercise_ids}
        return _bulky(request, FiguresSerializer(board.loaded.result).data | facts | arrays)


class Scores(CorpusAPIView):
    """The heatmap: all pairs of a small section; of a large one, each cell's highest pair, or a window."""

    roles = {"GET": Role.VIEWER}

    @extend_schema(parameters=[ScoresQuery], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, section_id: int, **_: Any) -> Response:
        asked = checked(ScoresQuery, request.query_params)
        corner = (asked["top"], asked["left"]) if "top" in asked else None
        return Response(heatmap.chart(_board(self.member, section_id), asked["order"] == "cluster", corner))


def _bulky(request: Request, data: dict[str, Any]) -> HttpResponse:
    """Megabytes of numbers, over which the usual encoder and the usual level of compression take five times as long."""
    body, headers = orjson.dumps(data, option=orjson.OPT_SERIALIZE_NUMPY), {"Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = gzip.compress(body, 1), "gzip"
    return HttpResponse(body, "application/json", headers=headers)


def _board(member: Member, section_id: int) -> Board:
    if board := board_of(get_object_or_404(member.corpus.sections, pk=section_id), member.is_blind):
        return board
    raise Http404("This section has not been analysed yet.")
