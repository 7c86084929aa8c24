from django.urls import path

from review.families import api as endpoints
from review.families import views

pages = [
    path("families/", views.across_sections, name="wide-families"),
    path("families/<int:exercise_id>/", views.family, name="family"),
]
api = [
    path("families/<int:exercise_id>/", endpoints.Family.as_view(), name="family"),
    path("across/families/", endpoints.WideFamilies.as_view(), name="wide-families"),
    path("across/families/report/", endpoints.Report.as_view(), name="joining"),
    path("across/families/<int:exercise_id>/", endpoints.Branches.as_view(), name="wide-family"),
]
