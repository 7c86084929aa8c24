from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api import CorpusAPIView
from corpus.models import Role
from review.decisions import duplicates, keeps, lookup, queue
from review.decisions.lookup import pair_or_404
from review.models import Entry
from review.params import checked
from review.retirement_api import RetirementSerializer, RetiringPlanSerializer, plan_data, retirement
from review.serializers import ActionSerializer
from review.triage import pair_queue, pairs, previews
from review.triage import serializers as shapes

_READ_AND_EDIT = {"GET": Role.VIEWER, "POST": Role.EDITOR}
_LISTED_MEMBERS = 20


class _Listing(CorpusAPIView):
    roles = {"GET": Role.VIEWER}

    def get_queryset(self) -> QuerySet[Entry]:
        return Entry.objects.none()


class Findings(_Listing):
    """Conflicts, duplicates, variants and reused sentences, in the order of triage."""

    @extend_schema(parameters=[shapes.FindingsQuery], responses=shapes.FindingSerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        filters = checked(shapes.FindingsQuery, request.query_params)
        state = filters.pop("state")
        rows = queue.in_state(queue.entries(self.corpus, **filters, blind=self.member.is_blind), state)
        page = [
            {"entry": each.entry, "exercises": each.members[:_LISTED_MEMBERS], "retire": each.going_ids}
            for each in previews.of_page(self.member, self.paginate_queryset(rows) or [])
        ]
        return self.get_paginated_response(shapes.FindingSerializer(page, many=True).data)


class Tallies(CorpusAPIView):
    """How many findings of each tier wait, and how many are done."""

    roles = {"GET": Role.VIEWER}
    pagination_class = None

    @extend_schema(parameters=[shapes.FiltersQuery], responses=shapes.TallySerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        filters = checked(shapes.FiltersQuery, request.query_params)
        tallies = queue.tallies(queue.entries(self.corpus, **filters, blind=self.member.is_blind))
        return Response(shapes.TallySerializer(tallies, many=True).data)


class Finding(CorpusAPIView):
    roles = _READ_AND_EDIT
    serializer_class = shapes.FindingChoice

    @extend_schema(parameters=[shapes.PreviewQuery], responses=shapes.FindingPlanSerializer)
    def get(self, request: Request, entry_id: int, **_: Any) -> Response:
        """A finding, and what deciding it would do."""
        shown = self._preview(entry_id, **checked(shapes.PreviewQuery, request.query_params))
        data = {"entry": shown.entry, "exercises": shown.members, "retire": shown.going_ids, "token": shown.token}
        return Response(shapes.FindingPlanSerializer(plan_data(self.corpus, shown.plan) | data).data)

    @extend_schema(responses=RetirementSerializer)
    def post(self, request: Request, entry_id: int, **_: Any) -> Response:
        """Decide a finding. By default only its duplicates go, and a conflict is refused."""
        given = self.valid()
        return retirement(previews.decide(self.member.user, self._preview(entry_id, given.pop("only", None)), **given))

    def _preview(self, entry_id: int, only: int | None = None) -> previews.Preview:
        entry = get_object_or_404(queue.entries(self.corpus, blind=self.member.is_blind), pk=entry_id)
        return previews.preview(self.member, entry, only)


class Queue(_Listing):
    """The findings that wait, each as a pair with its score."""

    @extend_schema(parameters=[shapes.QueueQuery], responses=shapes.EntrySerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        listed = pair_queue.listed(self.member, **checked(shapes.QueueQuery, request.query_params))
        rows = pair_queue.rows(self.corpus, self.paginate_queryset(listed) or [])
        return self.get_paginated_response(shapes.EntrySerializer(rows, many=True, context={"view": self}).data)


class KeepAll(CorpusAPIView):
    """Keep all of these exercises, and end the findings among them. No verdict is recorded."""

    roles = {"POST": Role.EDITOR}
    serializer_class = shapes.KeepChoice

    @extend_schema(responses=ActionSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        given = self.valid()
        exercises = lookup.required(self.corpus, given["members"])
        action = keeps.keep_all(self.corpus, self.member.user, exercises, given.get("token"))
        return Response(ActionSerializer(action).data)


class AnyPair(CorpusAPIView):
    roles = _READ_AND_EDIT
    serializer_class = shapes.PairChoice

    @extend_schema(responses=shapes.PairPlansSerializer)
    def get(self, request: Request, a_id: int, b_id: int, **_: Any) -> Response:
        """What keeping either exercise of a pair would do. Retiring is suggested only for a duplicate."""
        corpus, (a, b) = self.corpus, pair_or_404(self.corpus, a_id, b_id)
        plans = {f"keep_{side}": plan_data(corpus, pairs.keeping(corpus, a, b, side)) for side in "ab"}
        suggested, reason = pairs.suggestion(corpus, a, b, self.member.is_blind)
        return Response(shapes.PairPlansSerializer({"suggested": suggested, "reason": reason, **plans}).data)

    @extend_schema(responses=RetirementSerializer)
    def post(self, request: Request, a_id: int, b_id: int, **_: Any) -> Response:
        """Keep one and retire the other, even where no default would. A locked exercise is never retired."""
        a, b = pair_or_404(self.corpus, a_id, b_id)
        return retirement(pairs.decide(self.corpus, self.member.user, a, b, **self.valid())[0])


class Duplicates(CorpusAPIView):
    roles = {"GET": Role.EDITOR, "POST": Role.EDITOR}
    serializer_class = shapes.DuplicatesChoice

    @extend_schema(parameters=[shapes.DuplicatesQuery], responses=RetiringPlanSerializer)
    def get(self, request: Request, **_: Any) -> Response:
        """What clearing all sure duplicates would do."""
        plan = duplicates.sure(self.corpus, **checked(shapes.DuplicatesQuery, request.query_params))
        return Response(RetiringPlanSerializer(plan_data(self.corpus, plan)).data)

    @extend_schema(responses=RetirementSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        """Clear them as previewed."""
        given = self.valid()
        token = given.pop("token")
        return retirement(duplicates.clear(self.corpus, self.member.user, duplicates.sure(self.corpus, **given), token))
