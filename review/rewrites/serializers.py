from typing import Any

from rest_framework import serializers

from corpus.models import RewriteRequest
from review.params import Id
from review.rewrites.requests import MAX_COMMENT_LENGTH
from review.serializers import ExerciseBriefSerializer


class RewritesQuery(serializers.Serializer[Any]):
    state = serializers.ChoiceField(["open", "rewritten"], default="open")
    mine = serializers.BooleanField(default=False, help_text="Only those that are for you.")


class TwinQuery(serializers.Serializer[Any]):
    twin = Id(required=False, help_text="The exercise that it is too like.")


class RewriteCommentSerializer(TwinQuery):
    comment = serializers.CharField()
    assignee = serializers.CharField(default="", allow_blank=True, help_text="A member's name. Empty for anyone.")
    revision = Id(required=False, help_text="The revision that you saw. Refused if the text has changed since.")

    def validate_comment(self, comment: str) -> str:
        if len(comment) > MAX_COMMENT_LENGTH:
            raise serializers.ValidationError(f"Keep it to {MAX_COMMENT_LENGTH:,} characters.")
        return comment


class MarkedExerciseSerializer(serializers.ModelSerializer[RewriteRequest]):
    exercise = ExerciseBriefSerializer()
    marked_text = serializers.CharField(source="revision.content.inline", help_text="What it said when it was marked.")
    assignee = serializers.CharField(source="assignee.username", allow_null=True)
    author = serializers.CharField(source="author.username")

    class Meta:
        model = RewriteRequest
        fields = ["exercise", "marked_text", "twin", "comment", "assignee", "author", "created"]
