from django.urls import URLPattern, path

from review.pairs import views

pages = [
    path("pairs/<int:a_id>/<int:b_id>/", views.pair, name="pair"),
    path("pairs/<int:a_id>/<int:b_id>/judge/", views.judge, name="judge"),
]
api: list[URLPattern] = []
