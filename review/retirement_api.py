"""How the API shows a plan to retire exercises, and the action that applied one."""

from collections.abc import Sequence
from typing import Any

from rest_framework import serializers
from rest_framework.response import Response

from corpus.models import Corpus
from review.decisions import orphans
from review.decisions.retirements import Decision, Plan
from review.decisions.scores import comparisons
from review.models import Action
from review.serializers import ActionSerializer, ExerciseBriefSerializer

TOKEN = "The `token` of the preview. If the action would now do anything else, it is refused."


class DecisionSerializer(serializers.Serializer[Any]):
    exercise = serializers.IntegerField()
    text = serializers.CharField()
    keeper = serializers.IntegerField()
    score = serializers.FloatField(allow_null=True, help_text="Null until the corpus is scored.")
    hold = serializers.CharField(allow_null=True, help_text="What keeps it, in a word.")
    why = serializers.CharField(help_text="The same as a clause.")


class LostAnswersSerializer(serializers.Serializer[Any]):
    section = serializers.IntegerField()
    answers = serializers.ListField(child=serializers.CharField())


class RetiringPlanSerializer(serializers.Serializer[Any]):
    going = DecisionSerializer(many=True)
    held = DecisionSerializer(many=True)
    lost = LostAnswersSerializer(many=True, help_text="The answers that each section would no longer ask for.")
    stranded = ExerciseBriefSerializer(many=True, help_text="Retired earlier for one that goes, and unlike its keeper.")
    token = serializers.CharField()


class RetirementSerializer(serializers.Serializer[Any]):
    action = ActionSerializer()
    stranded = ExerciseBriefSerializer(many=True, help_text="Nothing stands in for these now. They can be restored.")


def plan_data(corpus: Corpus, planned: Plan) -> dict[str, Any]:
    return {
        "going": _decisions(corpus, planned.going),
        "held": _decisions(corpus, planned.held),
        "lost": [{"section": section.pk, "answers": answers} for section, answers in planned.lost.items()],
        "stranded": [each.exercise for each in orphans.by_plan(planned)],
        "token": planned.token,
    }


def retirement(action: Action) -> Response:
    stranded = [each.exercise for each in orphans.by_action(action)]
    return Response(RetirementSerializer({"action": action, "stranded": stranded}).data)


def _decisions(corpus: Corpus, decisions: Sequence[Decision]) -> list[dict[str, Any]]:
    compared = comparisons(corpus, [(each.loser, each.keeper) for each in decisions])
    return [
        {
            "exercise": each.loser.pk,
            "text": each.loser.content.inline,
            "keeper": each.keeper.pk,
            "score": comparison and comparison.score,
            "hold": each.hold,
            "why": each.why,
        }
        for each, comparison in zip(decisions, compared, strict=True)
    ]
