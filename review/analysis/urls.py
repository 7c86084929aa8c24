from django.urls import path

from review.analysis import api as endpoints
from review.analysis import section_views, views

pages = [
    path("", views.overview, name="overview"),
    path("statistics/", views.statistics, name="statistics"),
    path("status/", views.status, name="status"),
    path("analyse/", views.analyse, name="analyse"),
    path("section/<int:section_id>/", section_views.heatmap_tab, name="section"),
    path("section/<int:section_id>/tree/", section_views.tree_tab, name="section-tree"),
    path("section/<int:section_id>/sequence/", section_views.strip_tab, name="section-strip"),
    path("section/<int:section_id>/pairs/", section_views.pairs_tab, name="section-pairs"),
    path("section/<int:section_id>/exercises/", section_views.exercises_tab, name="section-exercises"),
]
api = [
    path("runs/", endpoints.Runs.as_view(), name="runs"),
    path("results/", endpoints.Results.as_view(), name="results"),
    path("results/<int:section_id>/", endpoints.ResultDetail.as_view(), name="result"),
    path("results/<int:section_id>/scores/", endpoints.Scores.as_view(), name="scores"),
]
