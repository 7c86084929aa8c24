from django.urls import path

from review.joined import api as endpoints
from review.joined import views

pages = [
    path("across/families/", views.families, name="wide-families"),
    path("across/families/<int:exercise_id>/", views.family, name="wide-family"),
]
api = [
    path("across/families/", endpoints.WideFamilies.as_view(), name="wide-families"),
    path("across/families/report/", endpoints.Report.as_view(), name="joining"),
    path("across/families/<int:exercise_id>/", endpoints.Branches.as_view(), name="wide-family"),
]
