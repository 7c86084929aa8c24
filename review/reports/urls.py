from django.urls import path

from review.reports import api as endpoints
from review.reports import views

pages = [
    path("share/", views.share, name="share-report"),
    path("report/", views.report, name="report"),
    path("report/<int:section_id>/", views.report, name="section-report"),
    path("screening/<int:batch_id>/report/", views.delivery, name="batch-report"),
]
api = [
    path("report/", endpoints.CorpusReport.as_view(), name="report"),
    path("screening/<int:batch_id>/report/", endpoints.DeliveryReport.as_view(), name="batch-report"),
]
