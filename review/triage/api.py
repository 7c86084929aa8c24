from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api import CorpusAPIView
from corpus.models import Role
from review.decisions import keeps, lookup, orphans
from review.decisions.lookup import pair_or_404
from review.models import Action
from review.params import checked
from review.serializers import ActionSerializer
from review.triage import copies, families, lone_pairs, queue
from review.triage import serializers as shapes
from review.triage.serializers import plan_data
from similarity.models import Pair

_READ_AND_EDIT = {"GET": Role.VIEWER, "POST": Role.EDITOR}


def retirement(action: Action) -> Response:
    stranded = [each.exercise for each in orphans.by_action(action)]
    return Response(shapes.RetirementSerializer({"action": action, "stranded": stranded}).data)


class Queue(CorpusAPIView):
    """The triage queue, the most pressing entry first. A waiting family is one entry."""

    roles = {"GET": Role.VIEWER}

    def get_queryset(self) -> QuerySet[Pair]:
        return Pair.objects.none()

    @extend_schema(parameters=[shapes.QueueQuery], responses=shapes.EntrySerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        filters = checked(shapes.QueueQuery, request.query_params)
        entries = queue.entries(self.paginate_queryset(queue.pairs_for(self.member, filters)) or [], filters["state"])
        return self.get_paginated_response(shapes.EntrySerializer(entries, many=True, context={"view": self}).data)


class Family(CorpusAPIView):
    roles = _READ_AND_EDIT
    serializer_class = shapes.FamilyChoice

    @extend_schema(parameters=[shapes.FamilyQuery], responses=shapes.FamilyPlanSerializer)
    def get(self, request: Request, exercise_id: int, **_: Any) -> Response:
        """What resolving this exercise's family would do."""
        exercise = get_object_or_404(self.corpus.exercises, pk=exercise_id)
        family, more = families.as_asked(self.member, exercise, checked(shapes.FamilyQuery, request.query_params))
        data = plan_data(family.plan) | {
            "members": [one.pk for one in family.members],
            "more": more,
            "keepers": [text for text in family.texts if text.reason],
            "weakest": [one.pk for one in family.weakest],
            "weakest_score": family.weakest_score,
            "token": family.token,
            "texts_token": family.texts_token,
        }
        return Response(shapes.FamilyPlanSerializer(data).data)

    @extend_schema(responses=shapes.RetirementSerializer)
    def post(self, request: Request, exercise_id: int, **_: Any) -> Response:
        """Resolve the family as it was previewed, with the same choices."""
        given, exercise = self.valid(), get_object_or_404(self.corpus.exercises, pk=exercise_id)
        family = families.as_asked(self.member, exercise, given)[0]
        return retirement(families.resolve(self.corpus, self.member.user, family, given["token"]))


class KeepAll(CorpusAPIView):
    """Keep all of these exercises, and take the pairs among them out of the queue. No verdict is recorded."""

    roles = {"POST": Role.EDITOR}
    serializer_class = shapes.KeepChoice

    @extend_schema(responses=ActionSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        given = self.valid()
        exercises = lookup.required(self.corpus, given["members"])
        action = keeps.keep_all(self.corpus, self.member.user, exercises, given.get("token"))
        return Response(ActionSerializer(action).data)


class LonePair(CorpusAPIView):
    roles = _READ_AND_EDIT
    serializer_class = shapes.PairChoice

    @extend_schema(responses=shapes.PairPlansSerializer)
    def get(self, request: Request, a_id: int, b_id: int, **_: Any) -> Response:
        """What keeping either exercise of a pair would do."""
        options = lone_pairs.options(self.corpus, *pair_or_404(self.corpus, a_id, b_id), self.member.is_blind)
        plans = {f"keep_{choice.key}": plan_data(choice.plan) for choice in options.choices}
        return Response(shapes.PairPlansSerializer(vars(options) | plans).data)

    @extend_schema(responses=shapes.RetirementSerializer)
    def post(self, request: Request, a_id: int, b_id: int, **_: Any) -> Response:
        """Keep one and retire the other, even where a bulk action would not. A locked exercise is never retired."""
        a, b = pair_or_404(self.corpus, a_id, b_id)
        return retirement(lone_pairs.decide(self.corpus, self.member.user, a, b, **self.valid())[0])


class Copies(CorpusAPIView):
    roles = {"GET": Role.EDITOR, "POST": Role.EDITOR}
    serializer_class = shapes.CopiesChoice

    @extend_schema(parameters=[shapes.CopiesQuery], responses=shapes.RetiringPlanSerializer)
    def get(self, request: Request, **_: Any) -> Response:
        """What clearing the exact copies would do."""
        plan = copies.preview(self.corpus, **checked(shapes.CopiesQuery, request.query_params))
        return Response(shapes.RetiringPlanSerializer(plan_data(plan)).data)

    @extend_schema(responses=shapes.RetirementSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        """Clear the exact copies as previewed."""
        given = self.valid()
        token = given.pop("token")
        return retirement(copies.clear(self.corpus, self.member.user, copies.preview(self.corpus, **given), token))
