from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api import CorpusAPIView
from corpus.models import Role
from review.models import Verdict
from review.pairs import panel, verdicts
from review.pairs.loading import pair_or_404
from review.serializers import ActionSerializer, ExerciseBriefSerializer
from similarity import live
from similarity.models import Label


class VerdictSerializer(serializers.ModelSerializer[Verdict]):
    reviewer = serializers.CharField(source="reviewer.username")
    rule_version = serializers.IntegerField(source="rule.version")
    is_stale = serializers.BooleanField(help_text="One of the texts has changed since.")

    class Meta:
        model = Verdict
        fields = [
            *("id", "a", "b", "revision_a", "revision_b", "reviewer", "imported_from", "label", "direction"),
            *("reason", "rule_version", "score", "origin", "chance", "is_stale", "created"),
        ]


class ComparisonSerializer(serializers.Serializer[Any]):
    score = serializers.FloatField()
    blocks = serializers.DictField(child=serializers.FloatField(), help_text="The four parts, which sum to the score.")
    kind = serializers.CharField()
    differences = serializers.IntegerField()
    priority = serializers.FloatField()


class PairDetailSerializer(serializers.Serializer[Any]):
    a = ExerciseBriefSerializer()
    b = ExerciseBriefSerializer()
    comparison = ComparisonSerializer()
    reasons = serializers.ListField(child=serializers.CharField())
    verdicts = VerdictSerializer(many=True)


class JudgementSerializer(serializers.Serializer[Any]):
    label = serializers.ChoiceField(Label.choices)  # type: ignore[assignment]
    reason = serializers.CharField(max_length=verdicts.MAX_REASON, allow_blank=True, default="")
    direction = serializers.ChoiceField(Verdict.Direction.choices, allow_blank=True, default="")
    seen = serializers.ListField(
        child=serializers.CharField(),
        min_length=2,
        max_length=2,
        required=False,
        help_text="The two digests that were judged. The verdict is refused if either text has changed since.",
    )


class PairDetail(CorpusAPIView):
    """Any two exercises: their score, its parts, the reasons and the verdicts."""

    roles = {"GET": Role.VIEWER}

    @extend_schema(responses=PairDetailSerializer, operation_id="pair_retrieve")
    def get(self, request: Request, a_id: int, b_id: int, **_: Any) -> Response:
        a, b = pair_or_404(self.corpus, a_id, b_id)
        comparison, explanation = live.explain_pair(self.corpus, a, b)
        detail = panel.judging(self.member, a, b) | {"comparison": comparison, "reasons": explanation.reasons}
        return Response(PairDetailSerializer(detail).data)


class Judge(CorpusAPIView):
    """Save a verdict on two exercises."""

    roles = {"POST": Role.REVIEWER}

    @extend_schema(request=JudgementSerializer, responses={201: ActionSerializer})
    def post(self, request: Request, a_id: int, b_id: int, **_: Any) -> Response:
        a, b = pair_or_404(self.corpus, a_id, b_id)
        given = JudgementSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        seen = tuple(given.validated_data.pop("seen", ()))
        action = verdicts.judge(self.corpus, self.member.user, verdicts.Judgement(a, b, **given.validated_data), seen)
        return Response(ActionSerializer(action).data, status=201)
