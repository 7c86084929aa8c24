from django.urls import path

from review.history import api as endpoints
from review.history import views

pages = [
    path("history/", views.history, name="history"),
    path("history/<int:action_id>/undo/", views.undo, name="undo"),
]
api = [
    path("history/", endpoints.History.as_view(), name="history"),
    path("history/<int:action_id>/undo/", endpoints.Undo.as_view(), name="undo"),
]
