from django.urls import path

from review.transfer import api as endpoints
from review.transfer import export_views, import_views

pages = [
    path("import/", import_views.upload, name="import"),
    path("import/templates/<slug:format>/", import_views.example, name="import-template"),
    path("import/<int:import_id>/", import_views.preview, name="import-preview"),
    path("import/<int:import_id>/apply/", import_views.apply, name="import-apply"),
    path("import/<int:import_id>/discard/", import_views.discard, name="import-discard"),
    path("import/<int:import_id>/bad-rows/", import_views.bad_rows, name="import-bad-rows"),
    path("export/", export_views.export, name="export"),
    path("export/<slug:format>/", export_views.download, name="export-download"),
]
api = [
    path("imports/", endpoints.Imports.as_view(), name="imports"),
    path("imports/templates/<slug:kind>/", endpoints.Template.as_view(), name="import-template"),
    path("imports/<int:import_id>/", endpoints.ImportDetail.as_view(), name="import"),
    path("imports/<int:import_id>/apply/", endpoints.Apply.as_view(), name="import-apply"),
    path("export/", endpoints.Export.as_view(), name="export"),
    path("export/prepared/", endpoints.Prepared.as_view(), name="export-prepared"),
    path("export/losses/", endpoints.Losses.as_view(), name="export-losses"),
    path("export/changes/", endpoints.Changes.as_view(), name="export-changes"),
]
