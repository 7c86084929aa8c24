from django.urls import path

from review.setup import views
from review.setup.api import OneCorpus

pages = [
    path("settings/", views.settings, name="settings"),
    path("settings/delete/", views.delete, name="delete-corpus"),
]
api = [path("", OneCorpus.as_view(), name="corpus")]
