from django.urls import path

from review.triage import api as endpoints
from review.triage import entry_views, views

pages = [
    path("triage/", views.triage, name="triage"),
    path("triage/next/", views.next_entry, name="triage-next"),
    path("triage/keep/", entry_views.keep_all, name="keep-all"),
    path("triage/copies/", views.clear_copies, name="copies"),
    path("triage/pairs/<int:a_id>/<int:b_id>/", entry_views.pair, name="triage-pair"),
    path("triage/pairs/<int:a_id>/<int:b_id>/decide/", entry_views.decide, name="decide-pair"),
    path("triage/stranded/<int:action_id>/", views.stranded, name="stranded"),
    path("triage/families/<int:exercise_id>/", entry_views.family, name="family"),
    path("triage/families/<int:exercise_id>/resolve/", entry_views.resolve, name="resolve-family"),
    path("across/", views.across, name="across"),
]
api = [
    path("triage/", endpoints.Queue.as_view(), name="triage"),
    path("triage/keep/", endpoints.KeepAll.as_view(), name="keep-all"),
    path("triage/copies/", endpoints.Copies.as_view(), name="copies"),
    path("triage/pairs/<int:a_id>/<int:b_id>/", endpoints.LonePair.as_view(), name="triage-pair"),
    path("families/<int:exercise_id>/", endpoints.Family.as_view(), name="family"),
]
