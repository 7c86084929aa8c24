from typing import Any

from rest_framework import serializers

from review.families import across
from review.params import Fraction, Id, Ids
from review.retirement_api import TOKEN, RetiringPlanSerializer
from review.serializers import ExerciseBriefSerializer
from similarity.models import Joining


class FamilyQuery(serializers.Serializer[Any]):
    cut = Fraction(required=False, help_text="Where to cut the section's linkage. The threshold by default.")
    across = serializers.BooleanField(default=False, help_text="The exercise's whole family across sections.")
    members = Ids(required=False, help_text="Exactly these exercises, in place of the cluster.")
    count = Id(required=False, help_text="Keep so many, the most varied. Without it only duplicates go.")
    keep = Ids(default=list, help_text="Members that stay, and that others may go for.")
    out = Ids(default=list, help_text="Members that do not belong. They stay, with their exact copies.")
    again = serializers.BooleanField(default=False, help_text="Also offer members that an earlier triage kept.")


class FamilyChoice(FamilyQuery):
    token = serializers.CharField(help_text=TOKEN)


class KeeperSerializer(serializers.Serializer[Any]):
    exercise = ExerciseBriefSerializer()
    reason = serializers.CharField(source="why_kept")


class FamilyPlanSerializer(RetiringPlanSerializer):
    members = Ids()
    more = serializers.IntegerField(help_text="Further texts of the cluster, which are left for another time.")
    keepers = KeeperSerializer(many=True, help_text="Those that others go for.")
    weakest = Ids()
    weakest_score = serializers.FloatField()
    texts_token = serializers.CharField(help_text="For keeping them all.")


class WideFamilyQuery(serializers.Serializer[Any]):
    section = Id(required=False, help_text="Only the families that reach into this section.")
    order = serializers.ChoiceField(list(across.ORDERS), default="sections")


class BranchSerializer(serializers.Serializer[Any]):
    section = serializers.IntegerField(source="section.pk")
    title = serializers.CharField(source="section.title")
    size = serializers.IntegerField(help_text="Its active members.")
    exercises = ExerciseBriefSerializer(many=True, help_text="The first of them, starting with the most central.")


class WideFamilySerializer(serializers.Serializer[Any]):
    exercise = serializers.IntegerField(source="exercise_id", help_text="A member, by which the family is addressed.")
    summary = serializers.CharField(source="family.summary")
    size = serializers.IntegerField(source="family.size")
    section_count = serializers.IntegerField(source="family.section_count")
    score = serializers.FloatField(source="family.score", help_text="The mean pair score across its weakest join.")
    branches = BranchSerializer(many=True, help_text="The largest of the sections' families in it.")


class JoiningSerializer(serializers.ModelSerializer[Joining]):
    report = serializers.CharField()

    class Meta:
        model = Joining
        fields = ["compared", "joined", "made", "closest", "report"]


class JoiningStandingSerializer(serializers.Serializer[Any]):
    state = serializers.CharField(help_text="`complete`, `failed`, or `waiting` for a complete analysis.")
    error = serializers.CharField()
    joining = JoiningSerializer(allow_null=True, help_text="The latest pass that ended.")
