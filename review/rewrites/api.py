from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api import CorpusAPIView
from corpus.models import Role
from review.decisions.lookup import exercise_or_404
from review.params import checked
from review.rewrites import requests
from review.rewrites.serializers import MarkedExerciseSerializer, RewriteCommentSerializer, RewritesQuery
from review.serializers import ActionSerializer


class Rewrites(CorpusAPIView):
    """The exercises that are marked to rewrite, yours first. A request closes when its exercise's text changes."""

    roles = {"GET": Role.VIEWER}

    @extend_schema(parameters=[RewritesQuery], responses=MarkedExerciseSerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        rows = requests.listed(self.member, **checked(RewritesQuery, request.query_params))
        return self.get_paginated_response(MarkedExerciseSerializer(self.paginate_queryset(rows), many=True).data)


class Rewrite(CorpusAPIView):
    roles = {"PUT": Role.EDITOR, "DELETE": Role.EDITOR}
    serializer_class = RewriteCommentSerializer

    @extend_schema(responses=ActionSerializer)
    def put(self, request: Request, exercise_id: int, **_: Any) -> Response:
        """Mark an exercise to rewrite, or change the comment or the member."""
        exercise = exercise_or_404(self.corpus, exercise_id)
        return Response(
            ActionSerializer(requests.mark(self.corpus, self.member.user, exercise.pk, **self.valid())).data
        )

    @extend_schema(responses={200: ActionSerializer})
    def delete(self, request: Request, exercise_id: int, **_: Any) -> Response:
        """Take an exercise off the list."""
        exercise = exercise_or_404(self.corpus, exercise_id)
        return Response(ActionSerializer(requests.withdraw(self.corpus, self.member.user, exercise)).data)
