from typing import Any

from rest_framework import serializers

from review.calibration.thresholds import Source
from review.models import Evidence
from review.params import Fraction, Id
from review.sample.estimates import DEFAULT_TARGET
from review.serializers import PairSerializer
from similarity.results import MARGIN


def is_hidden(serializer: serializers.Serializer[Any]) -> bool:
    """Whether the reader may not learn the verdicts on single pairs."""
    return serializer.context["view"].member.is_blind


class Threshold(Fraction):
    def to_internal_value(self, data: Any) -> float:
        value = super().to_internal_value(data)
        if not value or value != round(value, 2):
            raise serializers.ValidationError("Give a number from 0.01 to 1, with at most two decimals.")
        return value


class TargetQuery(serializers.Serializer[Any]):
    target = Fraction(min_value=0.5, max_value=1, default=DEFAULT_TARGET, help_text="The precision to reach.")


class CalibrationQuery(TargetQuery):
    threshold = Threshold(min_value=0.01, max_value=1, required=False, help_text="One to preview.")


class ApplySerializer(TargetQuery):
    seen = Fraction(required=False, help_text="The threshold that was previewed. Any other is refused.")


class ByHandSerializer(serializers.Serializer[Any]):
    threshold = Threshold(min_value=0.01, max_value=1)


class AdoptWeightsSerializer(serializers.Serializer[Any]):
    evaluation = Id(required=False, help_text="The one that fitted them. Leave it out for the default weights.")


class RefitAnswerSerializer(serializers.Serializer[Any]):
    accept = serializers.BooleanField()


class NearMissQuery(serializers.Serializer[Any]):
    within = Fraction(min_value=0, max_value=MARGIN, default=0.05, help_text="How far below the threshold to look.")
    section = Id(required=False)


class NearMissSerializer(PairSerializer):
    missed_by = serializers.FloatField()

    class Meta(PairSerializer.Meta):
        fields = [*PairSerializer.Meta.fields, "missed_by"]


class IntervalSerializer(serializers.Serializer[Any]):
    value = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class PointSerializer(serializers.Serializer[Any]):
    threshold = serializers.FloatField()
    precision = IntervalSerializer(allow_null=True)
    recall = IntervalSerializer(allow_null=True)
    unfound = IntervalSerializer(allow_null=True, help_text="Redundant pairs below the threshold, not yet judged.")


class BandSerializer(serializers.Serializer[Any]):
    low = serializers.FloatField()
    high = serializers.FloatField()
    unjudged = serializers.IntegerField()
    judged = serializers.IntegerField()
    drawn = serializers.IntegerField()
    lacking = serializers.IntegerField()


class ThresholdPreviewSerializer(serializers.Serializer[Any]):
    threshold = serializers.FloatField()
    flagged_now = serializers.IntegerField(help_text="Unjudged pairs at or above the threshold in use.")
    flagged = serializers.IntegerField(help_text="The same for this threshold.")
    is_at_least = serializers.BooleanField(help_text="More pairs would be listed once it is in use.")
    false_matches = serializers.IntegerField(help_text="Among the judged pairs.")
    misses = serializers.IntegerField(help_text="Among the judged pairs.")
    breaks = serializers.IntegerField(help_text="Pinned pairs that it puts on the wrong side.")
    estimate = PointSerializer(allow_null=True)


class JudgedPairSerializer(serializers.Serializer[Any]):
    a = serializers.IntegerField(source="a_id")
    b = serializers.IntegerField(source="b_id")
    redundant = serializers.BooleanField()
    score = serializers.FloatField()


class BreakSerializer(JudgedPairSerializer):
    pinned_score = serializers.FloatField()


class EvidenceSerializer(serializers.ModelSerializer[Evidence]):
    refit_waits = serializers.BooleanField(help_text="A refit would break it, and awaits the owner.")

    class Meta:
        model = Evidence
        fields = ["threshold", "target", "profile_number", "judged", "drawn", "created", "refit_waits"]


class CalibrationSerializer(serializers.Serializer[Any]):
    threshold = serializers.FloatField()
    origin = serializers.ChoiceField(Source.choices)
    profile = serializers.IntegerField()
    weights = serializers.DictField(child=serializers.FloatField())
    evidence = EvidenceSerializer(allow_null=True)
    judged = serializers.IntegerField()
    unscored = serializers.IntegerField(help_text="Judged pairs that await a score. There is no figure until it is 0.")
    lacking = serializers.IntegerField(help_text="How many more sampled pairs must be labelled for every figure.")
    bands = BandSerializer(many=True)
    estimate = PointSerializer(allow_null=True)
    # A reviewer who labels blind gets none of the rest.
    recommended = ThresholdPreviewSerializer(required=False, allow_null=True)
    preview = ThresholdPreviewSerializer(required=False, allow_null=True)
    weakest_true = JudgedPairSerializer(required=False, allow_null=True)
    strongest_false = JudgedPairSerializer(required=False, allow_null=True)
    margin = serializers.FloatField(required=False, allow_null=True, help_text="0 or less where no cut is clean.")
    breaks = BreakSerializer(many=True, required=False)
    refit_breaks = BreakSerializer(many=True, required=False)


class DistributionSerializer(serializers.Serializer[Any]):
    low = serializers.FloatField()
    high = serializers.FloatField()
    true = serializers.IntegerField(help_text="Pairs judged redundant.")
    false = serializers.IntegerField(help_text="Pairs judged not to be.")
    drafts = serializers.IntegerField(help_text="Screened drafts, by the score of their nearest match.")


class StatisticsSerializer(serializers.Serializer[Any]):
    curve = PointSerializer(many=True)
    distribution = DistributionSerializer(many=True)
