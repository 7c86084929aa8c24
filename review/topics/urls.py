from django.urls import path

from review.topics import api as endpoints
from review.topics import views

pages = [path("exercises/topics/", views.topics, name="topics")]
api = [
    path("exercises/topics/", endpoints.Topics.as_view(), name="topics"),
    path("exercises/topics/index/", endpoints.Index.as_view(), name="topic-index"),
]
