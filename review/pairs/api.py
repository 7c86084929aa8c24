from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api import CorpusAPIView
from corpus.models import Role
from review import pair_panel
from review.decisions import verdicts
from review.decisions.lookup import pair_or_404
from review.params import checked
from review.serializers import (
    ActionSerializer,
    ComparisonSerializer,
    ExerciseBriefSerializer,
    JudgementSerializer,
    VerdictSerializer,
)
from similarity import live


class PairDetailSerializer(serializers.Serializer[Any]):
    a = ExerciseBriefSerializer()
    b = ExerciseBriefSerializer()
    comparison = ComparisonSerializer()
    finding = serializers.CharField(source="link.kind", allow_null=True, help_text="Null where there is none.")
    finding_reason = serializers.CharField(source="link.reason", default="")
    reasons = serializers.ListField(child=serializers.CharField())
    verdicts = VerdictSerializer(many=True)


class PairDetail(CorpusAPIView):
    """Any two exercises: their score, its parts, their finding, the reasons and the verdicts."""

    roles = {"GET": Role.VIEWER}

    @extend_schema(responses=PairDetailSerializer, operation_id="pair_retrieve")
    def get(self, request: Request, a_id: int, b_id: int, **_: Any) -> Response:
        a, b = pair_or_404(self.corpus, a_id, b_id)
        comparison, explanation = live.explain_pair(self.corpus, a, b)
        detail = pair_panel.judging(self.member, a, b) | {"comparison": comparison, "reasons": explanation.reasons}
        detail |= pair_panel.finding(self.member, a, b)
        return Response(PairDetailSerializer(detail).data)


class Judge(CorpusAPIView):
    """Save a verdict on two exercises."""

    roles = {"POST": Role.REVIEWER}

    @extend_schema(request=JudgementSerializer, responses={201: ActionSerializer})
    def post(self, request: Request, a_id: int, b_id: int, **_: Any) -> Response:
        a, b = pair_or_404(self.corpus, a_id, b_id)
        given = checked(JudgementSerializer, request.data)
        seen = tuple(given.pop("seen", ()))
        action = verdicts.judge(self.corpus, self.member.user, verdicts.Judgement(a, b, **given), seen)
        return Response(ActionSerializer(action).data, status=201)
