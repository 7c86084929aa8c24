"""What the triage pages and endpoints take, and what the endpoints give."""

import math
from typing import Any

from rest_framework import serializers

from review.decisions import orphans
from review.decisions.holds import Hold
from review.decisions.retirements import Plan
from review.params import Fraction, Id, Ids
from review.serializers import ActionSerializer, ExerciseBriefSerializer, PairSerializer
from review.triage import queue
from similarity.engine.pairs.kinds import Kind

_TOKEN = "The `token` of the preview. If the action would now do anything else, it is refused."


class QueueQuery(serializers.Serializer[Any]):
    state = serializers.ChoiceField(list(queue.STATES), default="waiting")
    scope = serializers.ChoiceField(list(queue.SCOPES), default="within", help_text="`within` has all conflicts too.")
    section = Id(required=False, help_text="With the scope `across`, either exercise may be in it.")
    level = serializers.CharField(required=False)
    kind = serializers.ChoiceField([kind.value for kind in Kind], required=False)
    score = Fraction(required=False, help_text="The least score.")


class PlaceQuery(serializers.Serializer[Any]):
    at = serializers.RegexField(r"^[\d.e-]{1,30}_\d{1,15}_\d{1,15}$", default=None)

    def validate_at(self, text: str | None) -> queue.Place | None:
        if not text:
            return None
        rank, a, b = text.split("_")
        if not math.isfinite(number := serializers.FloatField().to_internal_value(rank)):
            raise serializers.ValidationError("This is no place in the queue.")
        return queue.Place(number, int(a), int(b))


class FamilyQuery(serializers.Serializer[Any]):
    cut = Fraction(required=False, help_text="Where to cut the section's linkage. The threshold by default.")
    members = Ids(required=False, help_text="Exactly these exercises, in place of the cluster.")
    keep = Ids(default=list, help_text="The keepers. Without any, one is suggested.")
    out = Ids(default=list, help_text="Members that do not belong. They stay, with their exact copies.")
    again = serializers.BooleanField(default=False, help_text="Also offer members that an earlier triage kept.")


class FamilyChoice(FamilyQuery):
    token = serializers.CharField(help_text=_TOKEN)


class KeepChoice(serializers.Serializer[Any]):
    members = Ids(min_length=2)
    token = serializers.CharField(required=False, help_text="The `texts_token` of a family's preview.")


class CopiesQuery(serializers.Serializer[Any]):
    across = serializers.BooleanField(default=False, help_text="Also retire copies of another section's exercises.")
    section = Id(required=False, help_text="Retire only from this section.")


class CopiesChoice(CopiesQuery):
    token = serializers.CharField(help_text=_TOKEN)


class PairChoice(serializers.Serializer[Any]):
    keep = serializers.ChoiceField(["a", "b"])
    seen = serializers.ListField(
        child=serializers.CharField(),
        min_length=2,
        max_length=2,
        required=False,
        help_text="The digests of A and B. The action is refused if either text has changed since.",
    )
    token = serializers.CharField(required=False, help_text=_TOKEN)


class EntrySerializer(serializers.Serializer[Any]):
    pair = PairSerializer()
    family_size = serializers.IntegerField(source="family.size", allow_null=True, help_text="Null for a lone pair.")


class DecisionSerializer(serializers.Serializer[Any]):
    exercise = serializers.IntegerField(source="loser.pk")
    text = serializers.CharField(source="loser.content.inline")
    keeper = serializers.IntegerField(source="keeper.pk")
    score = serializers.FloatField()
    hold = serializers.ChoiceField([(hold.value, hold.label) for hold in Hold], allow_null=True)


class LossSerializer(serializers.Serializer[Any]):
    section = serializers.IntegerField()
    answers = serializers.ListField(child=serializers.CharField())


class RetiringPlanSerializer(serializers.Serializer[Any]):
    going = DecisionSerializer(many=True)
    held = DecisionSerializer(many=True)
    lost = LossSerializer(many=True, help_text="The answers that each section would no longer ask for.")
    stranded = ExerciseBriefSerializer(many=True, help_text="Retired earlier for one that goes, and unlike its keeper.")
    token = serializers.CharField()


class KeeperSerializer(serializers.Serializer[Any]):
    exercise = ExerciseBriefSerializer()
    reason = serializers.CharField()


class FamilyPlanSerializer(RetiringPlanSerializer):
    members = Ids()
    more = serializers.IntegerField(help_text="Further texts of the cluster, which are left for another time.")
    keepers = KeeperSerializer(many=True)
    weakest = Ids()
    weakest_score = serializers.FloatField()
    texts_token = serializers.CharField(help_text="For keeping them all.")


class PairPlansSerializer(serializers.Serializer[Any]):
    keep_a = RetiringPlanSerializer()
    keep_b = RetiringPlanSerializer()
    suggested = serializers.CharField(help_text="`a`, `b`, `both`, or empty for conflicting keys.", allow_blank=True)
    reason = serializers.CharField()


class RetirementSerializer(serializers.Serializer[Any]):
    action = ActionSerializer()
    stranded = ExerciseBriefSerializer(many=True, help_text="Nothing stands in for these now. They can be restored.")


def plan_data(planned: Plan) -> dict[str, Any]:
    return {
        "going": planned.going,
        "held": planned.held,
        "lost": [{"section": section.pk, "answers": answers} for section, answers in planned.lost.items()],
        "stranded": [each.exercise for each in orphans.by_plan(planned)],
        "token": planned.token,
    }
