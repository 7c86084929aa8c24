from django.urls import path

from review.screening import api as endpoints
from review.screening import views

pages = [
    path("screening/", views.screening, name="screening"),
    path("screening/<int:batch_id>/", views.batch, name="batch"),
    path("screening/<int:batch_id>/import/", views.take, name="import-drafts"),
]
api = [
    path("screening/", endpoints.Batches.as_view(), name="screening"),
    path("screening/<int:batch_id>/drafts/", endpoints.Drafts.as_view(), name="batch"),
    path("screening/<int:batch_id>/import/", endpoints.Take.as_view(), name="import-drafts"),
]
