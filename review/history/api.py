from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api import CorpusAPIView
from corpus.models import Role
from review.decisions import history
from review.models import Action
from review.serializers import ActionSerializer


class History(CorpusAPIView, ListAPIView):
    """Who did what, newest first."""

    roles = {"GET": Role.VIEWER}
    serializer_class = ActionSerializer
    filterset_fields = ["kind", "user__username"]

    def get_queryset(self) -> QuerySet[Action]:
        return history.listed(self.corpus)


class Undo(CorpusAPIView):
    """Reverse an action. Reviewers can undo their own verdicts; editors and owners also what others did."""

    roles = {"POST": Role.REVIEWER}

    @extend_schema(request=None, responses=ActionSerializer)
    def post(self, request: Request, action_id: int, **_: Any) -> Response:
        action = get_object_or_404(self.corpus.actions, pk=action_id)
        return Response(ActionSerializer(history.undo(action, self.member)).data)
