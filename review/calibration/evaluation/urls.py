from django.urls import path

from review.calibration.evaluation import api as endpoints
from review.calibration.evaluation import views

pages = [
    path("threshold/evaluation/", views.evaluation, name="evaluation"),
    path("threshold/evaluation/run/", views.evaluate, name="evaluate"),
    path("threshold/weights/", views.weights, name="weights"),
]
api = [
    path("evaluations/", endpoints.Evaluations.as_view(), name="evaluations"),
    path("evaluations/<int:evaluation_id>/", endpoints.OneEvaluation.as_view(), name="evaluation"),
]
