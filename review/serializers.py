"""The shapes that several endpoints share."""

from typing import Any

from rest_framework import serializers

from corpus.models import Exercise
from review.decisions import verdicts
from review.decisions.pair_states import JUDGED
from review.models import Action, Label, Verdict
from similarity.models import Pair


class ExerciseBriefSerializer(serializers.ModelSerializer[Exercise]):
    text = serializers.CharField(source="content.inline", help_text="With each answer in square brackets.")
    digest = serializers.CharField(source="current.digest", help_text="Of its text and answers, for `seen`.")
    public_id = serializers.CharField(help_text="The id in exports and commands.")

    class Meta:
        model = Exercise
        fields = ["id", "public_id", "section", "state", "text", "digest"]


class PairSerializer(serializers.ModelSerializer[Pair]):
    a = ExerciseBriefSerializer()
    b = ExerciseBriefSerializer()
    state = serializers.SerializerMethodField(help_text="For a blind reviewer, `judged` stands for any verdict.")

    class Meta:
        model = Pair
        fields = ["a", "b", "section", "score", "priority", "kind", "differences", "state"]

    def get_state(self, pair: Any) -> str:
        view = self.context.get("view")
        return "judged" if pair.state in JUDGED and view and view.member.is_blind else pair.state


class ActionSerializer(serializers.ModelSerializer[Action]):
    id = serializers.IntegerField(allow_null=True, help_text="Undo it by this id. Null if nothing changed.")
    user = serializers.CharField(source="user.username")

    class Meta:
        model = Action
        fields = ["id", "kind", "summary", "warning", "user", "created", "undoes"]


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
