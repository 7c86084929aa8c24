from typing import Any

from django.core.exceptions import PermissionDenied
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api import CorpusAPIView
from corpus.models import Role
from review import params
from review.calibration import near_misses, profile_choices, serializers, thresholds
from review.calibration.summary import distribution, summary
from review.sample.estimates import Estimates
from review.serializers import ActionSerializer


class Calibration(CorpusAPIView):
    """Where the threshold came from, how it does, and the one that the labels recommend."""

    roles = {"GET": Role.VIEWER}
    serializer_class = serializers.CalibrationSerializer

    @extend_schema(parameters=[serializers.CalibrationQuery])
    def get(self, request: Request, **_: Any) -> Response:
        asked = params.checked(serializers.CalibrationQuery, request.query_params)
        return Response(self.get_serializer(summary(self.member, Estimates.of(self.corpus), **asked)).data)


class Statistics(CorpusAPIView):
    """Precision and recall at every threshold, and the spread of scores. Not for a reviewer who labels blind."""

    roles = {"GET": Role.VIEWER}
    serializer_class = serializers.StatisticsSerializer

    def get(self, request: Request, **_: Any) -> Response:
        if self.member.is_blind:
            raise PermissionDenied("These figures would tell you how others judged single pairs.")
        estimates = Estimates.of(self.corpus)
        ranges = distribution(estimates, near_misses.draft_scores(self.corpus, estimates.profile))
        return Response(self.get_serializer({"curve": estimates.curve, "distribution": ranges}).data)


class NearMisses(CorpusAPIView):
    """Unjudged pairs just under the threshold, the nearest first."""

    roles = {"GET": Role.VIEWER}
    serializer_class = serializers.NearMissSerializer

    @extend_schema(parameters=[serializers.NearMissQuery], responses=serializers.NearMissSerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        asked = params.checked(serializers.NearMissQuery, request.query_params)
        ids = self.paginate_queryset(near_misses.near_misses(self.corpus, **asked))
        pairs = near_misses.with_distances(self.corpus, ids or [])
        return self.get_paginated_response(self.get_serializer(pairs, many=True).data)


class Threshold(CorpusAPIView):
    """Set the threshold by hand. It then no longer counts as measured."""

    roles = {"PUT": Role.OWNER}
    serializer_class = serializers.ByHandSerializer

    @extend_schema(responses=ActionSerializer)
    def put(self, request: Request, **_: Any) -> Response:
        return Response(ActionSerializer(thresholds.set_by_hand(self.member, **self.valid())).data)


class Evidence(CorpusAPIView):
    """Posting applies the recommended threshold and pins its evidence. Deleting unpins it and leaves the threshold."""

    roles = {"POST": Role.OWNER, "DELETE": Role.OWNER}
    serializer_class = serializers.ApplySerializer

    @extend_schema(responses=ActionSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        return Response(ActionSerializer(thresholds.apply_recommended(self.member, **self.valid())).data)

    @extend_schema(responses={200: ActionSerializer})
    def delete(self, request: Request, **_: Any) -> Response:
        return Response(ActionSerializer(thresholds.unpin(self.member)).data)


class Weights(CorpusAPIView):
    """Adopt the block weights that an evaluation found better, as a new profile."""

    roles = {"POST": Role.OWNER}
    serializer_class = serializers.AdoptWeightsSerializer

    @extend_schema(responses=ActionSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        return Response(ActionSerializer(profile_choices.adopt_weights(self.member, **self.valid())).data)


class Refit(CorpusAPIView):
    """Accept or turn down the refit that waits because it would break the pinned evidence."""

    roles = {"POST": Role.OWNER}
    serializer_class = serializers.RefitAnswerSerializer

    @extend_schema(responses=ActionSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        return Response(ActionSerializer(profile_choices.answer_refit(self.member, **self.valid())).data)
