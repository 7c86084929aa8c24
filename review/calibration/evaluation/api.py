from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView, RetrieveAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api import CorpusAPIView
from corpus.models import Role
from review.calibration.evaluation.reports import queue_evaluation
from review.calibration.evaluation.serializers import EvaluationSerializer
from review.models import Evaluation


class _Evaluations(CorpusAPIView):
    serializer_class = EvaluationSerializer

    def get_queryset(self) -> QuerySet[Evaluation]:
        return self.corpus.evaluations.order_by("-pk")


class Evaluations(_Evaluations, ListAPIView):
    """The latest evaluations on the corpus's verdicts, newest first. Posting queues one."""

    roles = {"GET": Role.VIEWER, "POST": Role.EDITOR}
    filterset_fields = ["state"]

    @extend_schema(responses={202: EvaluationSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        evaluation = queue_evaluation(self.corpus, self.valid().get("split", Evaluation.Split.FAMILY))
        return Response(self.get_serializer(evaluation).data, status=202)


class OneEvaluation(_Evaluations, RetrieveAPIView):
    """An evaluation's progress, and its report once it is complete."""

    roles = {"GET": Role.VIEWER}
    lookup_url_kwarg = "evaluation_id"
