from django.urls import path

from review.labelling import api as endpoints
from review.labelling import desk_views, views

pages = [
    path("label/", desk_views.label, name="label"),
    path("label/turns/", desk_views.deal, name="deal"),
    path("label/turns/<int:turn_id>/answer/", desk_views.answer, name="answer-turn"),
    path("label/turns/<int:turn_id>/skip/", desk_views.skip, name="skip-turn"),
    path("label/turns/<int:turn_id>/undo/", desk_views.take_back, name="undo-turn"),
    path("settle/", desk_views.settle, name="settle"),
    path("settle/<int:a_id>/<int:b_id>/", views.settle_pair, name="settle-pair"),
    path("settle/contradictions/", views.contradicted, name="contradictions"),
    path("verdicts/", views.labels, name="labels"),
    path("verdicts/export/", views.export_labels, name="export-labels"),
    path("verdicts/import/", views.import_labels, name="import-labels"),
    path("verdicts/agreement/", views.agreed, name="agreement"),
    path("verdicts/rule/", views.written_rule, name="rule"),
]
api = [
    path("turns/", endpoints.Deal.as_view(), name="deal"),
    path("turns/<int:turn_id>/verdict/", endpoints.Answer.as_view(), name="answer-turn"),
    path("turns/<int:turn_id>/skip/", endpoints.Skip.as_view(), name="skip-turn"),
    path("settle/", endpoints.Disputes.as_view(), name="settle"),
    path("settle/<int:a_id>/<int:b_id>/", endpoints.Settle.as_view(), name="settle-pair"),
    path("settle/contradictions/", endpoints.Contradictions.as_view(), name="contradictions"),
    path("verdicts/", endpoints.Labels.as_view(), name="labels"),
    path("verdicts/stale/", endpoints.Stale.as_view(), name="stale"),
    path("verdicts/export/", endpoints.ExportLabels.as_view(), name="export-labels"),
    path("verdicts/import/", endpoints.ImportLabels.as_view(), name="import-labels"),
    path("verdicts/agreement/", endpoints.Agreements.as_view(), name="agreement"),
    path("rules/", endpoints.Rules.as_view(), name="rule"),
]
