"""What the triage pages and endpoints take, and what the endpoints give."""

from typing import Any

from rest_framework import serializers

from review.decisions import queue
from review.decisions.pair_states import PairState
from review.models import Entry
from review.params import Fraction, Id, Ids
from review.retirement_api import TOKEN, RetiringPlanSerializer
from review.serializers import ExerciseBriefSerializer, PairSerializer
from review.tiers import TIER_OF, TIERS
from review.triage.navigation import Place
from similarity.engine.pairs.kinds import Kind

PAIR_STATES = [
    "waiting",
    "judged",
    *(each for each in PairState.values if each not in (PairState.OPEN, PairState.GONE)),
]


class WhereQuery(serializers.Serializer[Any]):
    section = Id(required=False)
    level = serializers.CharField(required=False)
    carried = serializers.CharField(required=False, help_text="A carried column and its value, as `stage=draft`.")


class FiltersQuery(WhereQuery):
    """`section`, `level` and `carried` must hold for one of the members."""

    tier = serializers.ChoiceField(list(TIERS), required=False)
    finding = serializers.ChoiceField(Entry.Kind.values, required=False)
    scope = serializers.ChoiceField(list(queue.SCOPES), default="all", help_text="`within` has all conflicts too.")


class FindingsQuery(FiltersQuery):
    state = serializers.ChoiceField(["waiting", "done"], default="waiting")


class QueueQuery(FiltersQuery):
    state = serializers.ChoiceField(PAIR_STATES, default="waiting", help_text="Any other lists pairs, not findings.")
    scope = serializers.ChoiceField(list(queue.SCOPES), default="within", help_text="`within` has all conflicts too.")
    kind = serializers.ChoiceField([kind.value for kind in Kind], required=False, help_text="Of a stored pair in it.")
    score = Fraction(required=False, help_text="The least score of a stored pair in it.")


class PlaceQuery(serializers.Serializer[Any]):
    at = serializers.RegexField(r"^\d{1,3}(\.\d{1,20})?(e-\d\d)?_\d{1,15}$", default=None)

    def validate_at(self, text: str | None) -> Place | None:
        rank, _, entry_id = (text or "").partition("_")
        return Place(float(rank), int(entry_id)) if text else None


class PreviewQuery(serializers.Serializer[Any]):
    only = Id(required=False, help_text="Keep only this member, and retire the others for it.")


class FindingChoice(PreviewQuery):
    """With neither `keep_all` nor `retire`, it does as previewed and remembers those that stay as kept."""

    token = serializers.CharField(help_text=TOKEN)
    keep_all = serializers.BooleanField(default=False)
    retire = Id(required=False, help_text="Retire this one member, for another.")

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if given["keep_all"] and "retire" in given:
            raise serializers.ValidationError({"retire": "Either keep them all or retire one."})
        return given


class MeantChoice(serializers.Serializer[Any]):
    entries = Ids()
    token = serializers.CharField()


class KeepChoice(serializers.Serializer[Any]):
    members = Ids(min_length=2)
    token = serializers.CharField(required=False, help_text="The `texts_token` of a family's preview.")


class DuplicatesQuery(WhereQuery):
    """`section`, `level` and `carried` limit what is retired."""

    across = serializers.BooleanField(default=False, help_text="Also retire duplicates of another section's exercises.")


class DuplicatesChoice(DuplicatesQuery):
    token = serializers.CharField(help_text=TOKEN)


class PairChoice(serializers.Serializer[Any]):
    keep = serializers.ChoiceField(["a", "b"])
    seen = serializers.ListField(
        child=serializers.CharField(),
        min_length=2,
        max_length=2,
        required=False,
        help_text="The digests of A and B. The action is refused if either text has changed since.",
    )
    token = serializers.CharField(required=False, help_text=TOKEN)


class FindingSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="entry.pk")
    finding = serializers.ChoiceField(Entry.Kind.values, source="entry.kind")
    tier = serializers.SerializerMethodField()
    reason = serializers.CharField(source="entry.reason")
    state = serializers.SerializerMethodField(help_text="`waiting`, `retired`, `rewritten`, `kept` or `judged`.")
    likelihood = serializers.FloatField(source="entry.likelihood")
    fingerprint = serializers.CharField(source="entry.fingerprint", help_text="As `scan` has it. A verdict's has none.")
    size = serializers.IntegerField(source="entry.size")
    exercises = ExerciseBriefSerializer(many=True, help_text="In a list, the first 20.")
    retire = serializers.ListField(child=serializers.IntegerField(), help_text="What goes by default.")

    def get_tier(self, found: dict[str, Any]) -> str:
        return TIER_OF[found["entry"].kind].name

    def get_state(self, found: dict[str, Any]) -> str:
        return found["entry"].get_state_display().lower()


class FindingPlanSerializer(FindingSerializer, RetiringPlanSerializer):
    pass


class TallySerializer(serializers.Serializer[Any]):
    tier = serializers.CharField(source="tier.name")
    title = serializers.CharField(source="tier.title")
    waiting = serializers.IntegerField()
    done = serializers.IntegerField()
    kinds = serializers.DictField(child=serializers.IntegerField(), help_text="Those that wait, by kind of finding.")
    maybe_meant = serializers.IntegerField(help_text="The duplicates among them of which no copy goes by default.")


class EntrySerializer(serializers.Serializer[Any]):
    finding = serializers.IntegerField(allow_null=True, help_text="Its id below `findings/`.")
    pair = PairSerializer(help_text="The finding's first member, and the next that is not decided.")
    family_size = serializers.IntegerField(allow_null=True, help_text="Null: a finding is decided pair by pair here.")


class PairPlansSerializer(serializers.Serializer[Any]):
    keep_a = RetiringPlanSerializer()
    keep_b = RetiringPlanSerializer()
    suggested = serializers.CharField(help_text="`a`, `b`, `both`, or empty for conflicting keys.", allow_blank=True)
    reason = serializers.CharField()
