from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api import CorpusAPIView
from corpus.models import Exercise, Role
from review.params import checked
from review.topics import serializers as shapes
from review.topics.hits import with_exercises
from similarity.embeddings import topic_index, topic_search


class Topics(CorpusAPIView):
    """The 200 active exercises that are nearest to a topic. Without the embeddings extra or an index, a 409."""

    roles = {"GET": Role.VIEWER}

    def get_queryset(self) -> QuerySet[Exercise]:
        return Exercise.objects.none()

    @extend_schema(parameters=[shapes.TopicQuery], responses=shapes.TopicHitSerializer(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        given = checked(shapes.TopicQuery, request.query_params)
        page = self.paginate_queryset(topic_search.search(self.corpus, given["q"], given.get("section")))
        return self.get_paginated_response(shapes.TopicHitSerializer(with_exercises(page or []), many=True).data)


class Index(CorpusAPIView):
    roles = {"GET": Role.VIEWER, "POST": Role.EDITOR, "DELETE": Role.EDITOR}
    serializer_class = shapes.TopicIndexSerializer

    def get(self, request: Request, **_: Any) -> Response:
        """What made the corpus's vectors, and how far the making is."""
        return Response(self.get_serializer(topic_index.status(self.corpus)).data)

    @extend_schema(request=None, responses={202: shapes.TopicIndexSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        """Make the vectors that are missing, or all of them if the model has changed."""
        topic_index.queue(self.corpus)
        return Response(self.get_serializer(topic_index.status(self.corpus)).data, status=202)

    def delete(self, request: Request, **_: Any) -> Response:
        """Delete the corpus's vectors."""
        topic_index.drop(self.corpus)
        return Response(status=204)
