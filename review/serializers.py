"""The shapes that several endpoints share."""

from rest_framework import serializers

from corpus.models import Exercise
from review.models import Action
from review.triage.queue import JUDGED
from similarity.models import Pair


class ExerciseBriefSerializer(serializers.ModelSerializer[Exercise]):
    text = serializers.CharField(source="content.inline", help_text="With each answer in square brackets.")
    digest = serializers.CharField(source="current.digest", help_text="Equal for exact copies.")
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

    def get_state(self, pair: Pair) -> str:
        view = self.context.get("view")
        return "judged" if pair.state in JUDGED and view and view.member.is_blind else pair.state


class ActionSerializer(serializers.ModelSerializer[Action]):
    id = serializers.IntegerField(allow_null=True, help_text="Undo it by this id. Null if nothing changed.")
    user = serializers.CharField(source="user.username")

    class Meta:
        model = Action
        fields = ["id", "kind", "summary", "user", "created", "undoes"]
