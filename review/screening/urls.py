from django.urls import path

from review.screening import api as endpoints
from review.screening import views

pages = [
    path("screening/", views.screening, name="screening"),
    path("screening/<int:batch_id>/", views.batch, name="batch"),
    path("screening/<int:batch_id>/import/", views.accept, name="import-drafts"),
    path("screening/<int:batch_id>/ticks/", views.ticks, name="tick-drafts"),
    path("screening/<int:batch_id>/download/", views.download, name="download-batch"),
]
api = [
    path("screening/", endpoints.Batches.as_view(), name="screening"),
    path("screening/<int:batch_id>/drafts/", endpoints.Drafts.as_view(), name="batch"),
    path("screening/<int:batch_id>/import/", endpoints.Accept.as_view(), name="import-drafts"),
    path("screening/<int:batch_id>/download/", endpoints.Download.as_view(), name="download-batch"),
]
