from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api import CorpusAPIView
from corpus.models import Exercise, Revision, Role
from review.decisions import locks, lookup, retirements
from review.decisions.lookup import exercise_or_404, with_texts
from review.editing import drafts, edits, live_score, moves, search
from review.editing import serializers as shapes
from review.editing.live_score import subjects
from review.models import Action
from review.params import checked
from review.retirement_api import RetirementSerializer, retirement
from review.serializers import ActionSerializer, PairSerializer, VerdictSerializer


class Exercises(CorpusAPIView):
    roles = {"GET": Role.VIEWER, "POST": Role.EDITOR}
    serializer_class = shapes.NewExerciseSerializer

    @extend_schema(parameters=[shapes.ExercisesQuery], responses=shapes.ExerciseSerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        """The exercises in learner order."""
        found = search.Ids(self.corpus, **checked(shapes.ExercisesQuery, request.query_params))
        ids = self.paginate_queryset(found) or []
        rows = Exercise.everything.select_related("revision__author").in_bulk(ids)
        return self.get_paginated_response(shapes.ExerciseSerializer([rows[pk] for pk in ids], many=True).data)

    @extend_schema(responses={201: shapes.SavedExerciseSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        """Add an exercise at the end of a section. Its language and instruction default to those of the last one."""
        given = self.valid()
        section = get_object_or_404(self.corpus.sections, pk=given["section"])
        content = drafts.revised(drafts.blank(section), given)
        return Response(_saved(*edits.add(self.corpus, self.member.user, section, content)), status=201)


class ExerciseDetail(CorpusAPIView):
    roles = {"GET": Role.VIEWER, "POST": Role.EDITOR}
    serializer_class = shapes.RewriteSerializer

    @extend_schema(responses=shapes.ExerciseSerializer, operation_id="exercise_retrieve")
    def get(self, request: Request, exercise_id: int, **_: Any) -> Response:
        """One exercise with its current revision."""
        return Response(shapes.ExerciseSerializer(exercise_or_404(self.corpus, exercise_id)).data)

    @extend_schema(responses=shapes.SavedExerciseSerializer, operation_id="exercise_rewrite")
    def post(self, request: Request, exercise_id: int, **_: Any) -> Response:
        """Save a new revision. Fields that are left out stay as they are."""
        exercise, given = exercise_or_404(self.corpus, exercise_id), self.valid()
        content = drafts.revised(exercise.content, given)
        action = edits.rewrite(self.corpus, self.member.user, exercise, content, given["revision"])
        return Response(_saved(action, exercise_or_404(self.corpus, exercise_id)))


class Revisions(CorpusAPIView, ListAPIView):
    """An exercise's revisions, newest first."""

    roles = {"GET": Role.VIEWER}
    serializer_class = shapes.RevisionSerializer
    queryset = Revision.objects.none()

    def filter_queryset(self, queryset: Any) -> QuerySet[Any, Any]:
        return search.revisions(exercise_or_404(self.corpus, self.kwargs["exercise_id"]))


class Neighbours(CorpusAPIView):
    """An exercise's nearest pairs, the closest first."""

    roles = {"GET": Role.VIEWER}

    @extend_schema(responses=PairSerializer(many=True))
    def get(self, request: Request, exercise_id: int, **_: Any) -> Response:
        pairs = self.paginate_queryset(search.neighbours(exercise_or_404(self.corpus, exercise_id))) or []
        return self.get_paginated_response(PairSerializer(with_texts(pairs), many=True, context={"view": self}).data)


class Verdicts(CorpusAPIView):
    """The verdicts on an exercise's pairs, newest first."""

    roles = {"GET": Role.VIEWER}

    @extend_schema(responses=VerdictSerializer(many=True))
    def get(self, request: Request, exercise_id: int, **_: Any) -> Response:
        given = search.verdicts_on(self.member, exercise_or_404(self.corpus, exercise_id))
        return self.get_paginated_response(VerdictSerializer(self.paginate_queryset(given), many=True).data)


class Trial(CorpusAPIView):
    """A draft's findings, its score against a twin and its nearest neighbours. Nothing is saved."""

    roles = {"POST": Role.EDITOR}
    serializer_class = shapes.TrialQuery

    @extend_schema(responses=shapes.TrialSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        given = self.valid()
        base, exercise, twin = subjects(self.corpus, given)
        trial = live_score.try_out(self.corpus, drafts.revised(base, given), exercise, twin, given.get("section"))
        return Response(shapes.TrialSerializer(trial).data)


class _OnSelection(CorpusAPIView):
    roles = {"POST": Role.EDITOR}
    serializer_class = shapes.SelectionSerializer

    def selection(self) -> tuple[list[Exercise], dict[str, Any]]:
        given = self.valid()
        return lookup.required(self.corpus, given["exercises"]), given


class Move(_OnSelection):
    """Move exercises within their section or to another. Locked ones keep their places."""

    serializer_class = shapes.MoveSerializer

    @extend_schema(responses=ActionSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        chosen, given = self.selection()
        section = get_object_or_404(self.corpus.sections, pk=given["section"])
        action = moves.move(self.corpus, self.member.user, chosen, section, given.get("place"))
        return Response(ActionSerializer(action).data)


class Lock(_OnSelection):
    """Lock or unlock exercises. A locked one is neither moved nor retired."""

    serializer_class = shapes.LockSerializer

    @extend_schema(responses=ActionSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        chosen, given = self.selection()
        return Response(ActionSerializer(locks.lock(self.corpus, self.member.user, chosen, given["locked"])).data)


class Retire(_OnSelection):
    """Retire exercises with nothing kept in their place."""

    @extend_schema(responses=RetirementSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        return retirement(retirements.retire_outright(self.corpus, self.member.user, self.selection()[0]))


class Restore(_OnSelection):
    """Bring retired exercises back."""

    @extend_schema(responses=ActionSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        return Response(ActionSerializer(retirements.restore(self.corpus, self.member.user, self.selection()[0])).data)


def _saved(action: Action, exercise: Exercise) -> Any:
    return shapes.SavedExerciseSerializer({"action": action, "exercise": exercise}).data
