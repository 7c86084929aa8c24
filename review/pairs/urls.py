from django.urls import path

from review.pairs import api as endpoints
from review.pairs import views

pages = [
    path("pairs/<int:a_id>/<int:b_id>/", views.pair, name="pair"),
    path("pairs/<int:a_id>/<int:b_id>/judge/", views.judge, name="judge"),
]
api = [
    path("pairs/<int:a_id>/<int:b_id>/", endpoints.PairDetail.as_view(), name="pair"),
    path("pairs/<int:a_id>/<int:b_id>/verdicts/", endpoints.Judge.as_view(), name="judge"),
]
