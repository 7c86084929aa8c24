from typing import Any

from rest_framework import serializers

from review.joined import listing
from review.params import Id
from review.serializers import ExerciseBriefSerializer
from similarity.models import Joining


class WideFamilyQuery(serializers.Serializer[Any]):
    section = Id(required=False, help_text="Only the families that reach into this section.")
    order = serializers.ChoiceField(list(listing.ORDERS), default="sections")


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
