from typing import Any

from rest_framework import serializers

from review.params import Id
from review.serializers import ExerciseBriefSerializer
from similarity.embeddings.topic_search import LONGEST_QUERY


class TopicQuery(serializers.Serializer[Any]):
    q = serializers.CharField(max_length=LONGEST_QUERY, help_text="A topic, in any language that the model knows.")
    section = Id(required=False)


class TopicHitSerializer(serializers.Serializer[Any]):
    exercise = ExerciseBriefSerializer()
    similarity = serializers.FloatField(help_text="The cosine of the two embeddings. It is not the score.")


class TopicIndexSerializer(serializers.Serializer[Any]):
    is_available = serializers.BooleanField(help_text="Whether the embeddings extra is installed.")
    is_searchable = serializers.BooleanField()
    model = serializers.CharField(source="index.model", allow_null=True)
    revision = serializers.CharField(source="index.revision", allow_null=True)
    preprocessing = serializers.CharField(source="index.preprocessing", allow_null=True)
    state = serializers.CharField(source="pending.state", allow_null=True, help_text="Of the unfinished job, if any.")
    done = serializers.IntegerField(source="pending.done", allow_null=True)
    total = serializers.IntegerField(source="pending.total", allow_null=True)
    error = serializers.CharField(help_text="Why the latest job failed.")
