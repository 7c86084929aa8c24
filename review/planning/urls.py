from django.urls import path

from review.planning import api as endpoints
from review.planning import views

pages = [
    path("planning/", views.plan, name="planning"),
    path("planning/table.<slug:kind>", views.plan_file, name="planning-file"),
    path("planning/trend/", views.trend_page, name="trend"),
    path("planning/<int:section_id>/", views.brief, name="brief"),
    path("planning/<int:section_id>/brief.md", views.brief_markdown, name="brief-markdown"),
    path("planning/<int:section_id>/brief.json", views.brief_json, name="brief-json"),
    path("planning/<int:section_id>/coverage/", views.coverage, name="coverage"),
    path("planning/<int:section_id>/syllabus/", views.syllabus, name="syllabus"),
    path("planning/<int:section_id>/families/", views.section_families, name="section-families"),
    path("planning/<int:section_id>/keep/", views.keep_varied, name="keep-varied"),
    path("families/<int:exercise_id>/note/", views.note, name="family-note"),
]
api = [
    path("planning/", endpoints.Plan.as_view(), name="planning"),
    path("planning/table/<slug:kind>/", endpoints.PlanFile.as_view(), name="planning-file"),
    path("planning/trend/", endpoints.Trend.as_view(), name="trend"),
    path("planning/<int:section_id>/brief/", endpoints.Brief.as_view(), name="brief"),
    path("planning/<int:section_id>/brief/markdown/", endpoints.BriefMarkdown.as_view(), name="brief-markdown"),
    path("planning/<int:section_id>/coverage/", endpoints.Coverage.as_view(), name="coverage"),
    path("planning/<int:section_id>/syllabus/", endpoints.Syllabus.as_view(), name="syllabus"),
    path("screening/<int:batch_id>/wishes/", endpoints.BatchWishes.as_view(), name="batch-wishes"),
    path("planning/<int:section_id>/families/", endpoints.Families.as_view(), name="section-families"),
    path("planning/<int:section_id>/withdrawn-notes/", endpoints.WithdrawnNotes.as_view(), name="withdrawn-notes"),
    path("planning/<int:section_id>/keep/", endpoints.KeepVaried.as_view(), name="keep-varied"),
    path("families/<int:exercise_id>/note/", endpoints.FamilyNote.as_view(), name="family-note"),
]
