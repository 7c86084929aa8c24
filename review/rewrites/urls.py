from django.urls import path

from review.rewrites import api as endpoints
from review.rewrites import views

pages = [
    path("rewrites/", views.rewrites, name="rewrites"),
    path("rewrites/<int:exercise_id>/", views.mark, name="request-rewrite"),
    path("rewrites/<int:exercise_id>/withdraw/", views.withdraw, name="withdraw-rewrite"),
]
api = [
    path("rewrites/", endpoints.Rewrites.as_view(), name="rewrites"),
    path("rewrites/<int:exercise_id>/", endpoints.Rewrite.as_view(), name="request-rewrite"),
]
