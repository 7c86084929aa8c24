from django.urls import path

from review.triage import api as endpoints
from review.triage import entry_views, views

pages = [
    path("triage/", views.triage, name="triage"),
    path("triage/next/", views.next_entry, name="triage-next"),
    path("triage/duplicates/", views.clear_duplicates, name="duplicates"),
    path("triage/duplicates/keep/", views.keep_duplicates, name="keep-duplicates"),
    path("triage/findings/<int:entry_id>/", entry_views.finding, name="finding"),
    path("triage/pairs/<int:a_id>/<int:b_id>/decide/", entry_views.decide_pair, name="decide-pair"),
    path("triage/stranded/<int:action_id>/", views.stranded, name="stranded"),
]
api = [
    path("findings/", endpoints.Findings.as_view(), name="findings"),
    path("findings/counts/", endpoints.Tallies.as_view(), name="finding-counts"),
    path("findings/<int:entry_id>/", endpoints.Finding.as_view(), name="finding"),
    path("triage/", endpoints.Queue.as_view(), name="triage"),
    path("triage/keep/", endpoints.KeepAll.as_view(), name="keep-all"),
    path("triage/copies/", endpoints.Duplicates.as_view(), name="copies"),
    path("triage/pairs/<int:a_id>/<int:b_id>/", endpoints.AnyPair.as_view(), name="triage-pair"),
]
