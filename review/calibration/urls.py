from django.urls import path

from review.calibration import api as endpoints
from review.calibration import views

pages = [
    path("threshold/", views.calibration, name="calibration"),
    path("threshold/near-misses/", views.misses, name="near-misses"),
    path("threshold/statistics/", views.statistics, name="threshold-statistics"),
    path("threshold/apply/", views.apply, name="apply-threshold"),
    path("threshold/set/", views.set_by_hand, name="set-threshold"),
    path("threshold/unpin/", views.unpin, name="unpin-evidence"),
    path("threshold/refit/", views.answer_refit, name="answer-refit"),
    path("threshold/weights/adopt/", views.adopt_weights, name="adopt-weights"),
]
api = [
    path("calibration/", endpoints.Calibration.as_view(), name="calibration"),
    path("calibration/statistics/", endpoints.Statistics.as_view(), name="threshold-statistics"),
    path("calibration/near-misses/", endpoints.NearMisses.as_view(), name="near-misses"),
    path("calibration/threshold/", endpoints.Threshold.as_view(), name="threshold"),
    path("calibration/evidence/", endpoints.Evidence.as_view(), name="evidence"),
    path("calibration/weights/", endpoints.Weights.as_view(), name="weights"),
    path("calibration/refit/", endpoints.Refit.as_view(), name="refit"),
]
