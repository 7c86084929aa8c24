from django.urls import URLPattern, path

from review.history import views

pages = [
    path("history/", views.history, name="history"),
    path("history/<int:action_id>/undo/", views.undo, name="undo"),
]
api: list[URLPattern] = []
