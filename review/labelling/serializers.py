from typing import Any

from rest_framework import serializers

from corpus.models import Rule
from review.labelling import assignments, label_export, rule
from review.labelling.verdict_list import Status
from review.models import Label, Verdict
from review.params import Id, Ids
from review.serializers import (
    ActionSerializer,
    ComparisonSerializer,
    ExerciseBriefSerializer,
    JudgementSerializer,
    VerdictSerializer,
)

Serializer = serializers.Serializer[Any]


class SectionFilterSerializer(Serializer):
    section = Id(required=False, allow_null=True)


class DealRequestSerializer(SectionFilterSerializer):
    mode = serializers.ChoiceField([mode.value for mode in assignments.MODES], default=assignments.Mode.QUEUE.value)
    count = serializers.IntegerField(min_value=0, max_value=100, default=assignments.HAND)
    held = Ids(default=list, max_length=10_000, help_text="The turns that you still have. Your others go back.")
    unskip = serializers.BooleanField(default=False, help_text="Bring back the pairs that you skipped.")


class TurnSerializer(Serializer):
    id = serializers.IntegerField(source="turn.pk")
    a = ExerciseBriefSerializer(source="turn.a")
    b = ExerciseBriefSerializer(source="turn.b")
    comparison = ComparisonSerializer(allow_null=True, help_text="Null in a blind corpus.")
    verdicts = VerdictSerializer(many=True, help_text="Empty in a blind corpus, except when settling.")
    earlier = VerdictSerializer(allow_null=True, help_text="The stale verdict to confirm.")


class DealSerializer(Serializer):
    turns = TurnSerializer(many=True)
    left = serializers.IntegerField(
        allow_null=True, help_text="Beyond those dealt and held. Null for a sample, or past 10,000."
    )
    skipped = serializers.IntegerField()


class AnswerSerializer(JudgementSerializer):
    seen = None  # type: ignore[assignment]


class AnsweredSerializer(Serializer):
    action = ActionSerializer()
    comparison = ComparisonSerializer(allow_null=True)
    verdicts = VerdictSerializer(many=True)


class SettlementSerializer(JudgementSerializer):
    last_seen = Id(required=False, help_text="The newest verdict that you saw. Refused if a colleague has added one.")


class DisputeSerializer(Serializer):
    a = ExerciseBriefSerializer()
    b = ExerciseBriefSerializer()
    verdicts = VerdictSerializer(many=True)


class ContradictionSerializer(Serializer):
    key = serializers.CharField()
    exercises = ExerciseBriefSerializer(many=True, help_text="A, B and C.")
    pairs = DisputeSerializer(many=True, help_text="A = B, B = C and A ≠ C.")


class UpholdSerializer(Serializer):
    key = serializers.CharField(max_length=24)


class VerdictFilterSerializer(Serializer):
    reviewer = serializers.CharField(required=False, allow_blank=True, help_text="A member's name.")
    label = serializers.ChoiceField(Label.choices, required=False, allow_blank=True)  # type: ignore[assignment]
    origin = serializers.ChoiceField(Verdict.Origin.choices, required=False, allow_blank=True)
    status = serializers.ChoiceField(Status.choices, required=False, allow_blank=True)
    section = Id(required=False, allow_null=True)
    q = serializers.CharField(required=False, allow_blank=True, max_length=200, help_text="In a text or the reason.")


class LabelExportSerializer(VerdictFilterSerializer):
    format = serializers.ChoiceField(label_export.FORMATS, default="csv")


class ListedVerdictSerializer(VerdictSerializer):
    text_a = serializers.CharField(source="revision_a.content.inline", help_text="As it was judged.")
    text_b = serializers.CharField(source="revision_b.content.inline")
    status = serializers.ChoiceField(Status.choices)

    class Meta(VerdictSerializer.Meta):
        fields = [*VerdictSerializer.Meta.fields, "text_a", "text_b", "status"]


class LabelUploadSerializer(Serializer):
    file = serializers.FileField(allow_empty_file=True)
    skip_unmatched = serializers.BooleanField(default=False, help_text="Leave out rows on exercises that are not here.")


class LabelImportSerializer(Serializer):
    action = ActionSerializer()
    added = serializers.IntegerField()
    present = serializers.IntegerField(help_text="Rows that were here already.")
    replaced = serializers.IntegerField(help_text="Rows that the file marks as replaced.")
    unmatched = serializers.IntegerField(help_text="Rows on texts that are not here.")


class AgreementSerializer(Serializer):
    first = serializers.CharField()
    second = serializers.CharField()
    pairs = serializers.IntegerField(help_text="The sample size: both judged them, and neither was unsure.")
    unsure = serializers.IntegerField()
    needed = serializers.IntegerField(help_text="How many more pairs it takes to give a figure.")
    share = serializers.FloatField(allow_null=True)
    kappa = serializers.FloatField(allow_null=True)


class RuleSerializer(serializers.ModelSerializer[Rule]):
    author = serializers.CharField(source="author.username", allow_null=True)

    class Meta:
        model = Rule
        fields = ["version", "text", "author", "withdrawn", "created"]


class RuleTextSerializer(Serializer):
    text = serializers.CharField(max_length=rule.MAX_LENGTH)
    based_on = Id(required=False, help_text="The version that you edited. Refused if there is a newer one.")
