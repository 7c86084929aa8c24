from typing import Any

from rest_framework import serializers

from review.calibration.serializers import BreakSerializer, PointSerializer, is_hidden
from review.models import Evaluation


class CountsSerializer(serializers.Serializer[Any]):
    pairs = serializers.IntegerField()
    redundant = serializers.IntegerField()
    false_matches = serializers.IntegerField()
    misses = serializers.IntegerField()
    precision = serializers.FloatField(allow_null=True)
    recall = serializers.FloatField(allow_null=True)


class SliceSerializer(CountsSerializer):
    name = serializers.CharField()
    title = serializers.CharField()


class ScorerSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField()
    pairs = serializers.IntegerField()
    average_precision = serializers.FloatField()
    recall_at_90 = serializers.FloatField(help_text="The most recall at a precision of 90% or more.")


class FamilyExampleSerializer(serializers.Serializer[Any]):
    a = serializers.IntegerField()
    b = serializers.IntegerField()
    score = serializers.FloatField()


class FamilyErrorsSerializer(serializers.Serializer[Any]):
    together = serializers.IntegerField(help_text="Labelled pairs that share a family.")
    wrongful_merges = serializers.IntegerField()
    redundant = serializers.IntegerField(help_text="Redundant pairs that could share a family.")
    wrongful_splits = serializers.IntegerField()
    merge_examples = FamilyExampleSerializer(many=True)
    split_examples = FamilyExampleSerializer(many=True)


class WeightsTrialSerializer(serializers.Serializer[Any]):
    weights = serializers.DictField(child=serializers.FloatField())
    tested = serializers.IntegerField(help_text="The number of held-out pairs.")
    present = serializers.FloatField(help_text="Their average precision with the weights in use.")
    fitted = serializers.FloatField(help_text="The same with weights that were fitted without them.")
    wins = serializers.FloatField(help_text="The share of resamples in which the fitted weights are ahead.")
    is_better = serializers.BooleanField()


class SearchRecallSerializer(serializers.Serializer[Any]):
    sampled = serializers.IntegerField()
    matched = serializers.IntegerField(help_text="Those that exact search matches in another section.")
    found = serializers.IntegerField()
    recall = serializers.FloatField(allow_null=True)


class MatchingTimeSerializer(serializers.Serializer[Any]):
    drafts = serializers.IntegerField()
    median_ms = serializers.FloatField()
    p95_ms = serializers.FloatField()


class ReportSerializer(serializers.Serializer[Any]):
    profile = serializers.IntegerField()
    threshold = serializers.FloatField()
    estimate = PointSerializer(allow_null=True, help_text="For the corpus, from the sample's weights.")
    breaks = BreakSerializer(many=True)
    pairs = CountsSerializer(allow_null=True, help_text="On the labelled pairs, unweighted.")
    slices = SliceSerializer(many=True)
    scorers = ScorerSerializer(many=True)
    remarks = serializers.ListField(child=serializers.CharField(), help_text="Why a scorer is missing.")
    families = FamilyErrorsSerializer(allow_null=True)
    weights = WeightsTrialSerializer(allow_null=True)
    search = SearchRecallSerializer(allow_null=True)
    matching = MatchingTimeSerializer(allow_null=True)

    def to_representation(self, instance: dict[str, Any]) -> dict[str, Any]:
        return super().to_representation(without_pairs(instance) if is_hidden(self) else instance)


class EvaluationSerializer(serializers.ModelSerializer[Evaluation]):
    report = ReportSerializer(allow_null=True, read_only=True)

    class Meta:
        model = Evaluation
        fields = ["split", "id", "state", "step", "error", "created", "finished", "report"]
        read_only_fields = fields[1:]


def without_pairs(report: dict[str, Any]) -> dict[str, Any]:
    """For a reviewer who labels blind: the figures, and no pair whose verdict they would give away."""
    families = report["families"] and report["families"] | {"merge_examples": [], "split_examples": []}
    return report | {"breaks": [], "families": families}
