from django.urls import path

from review.editing import api as endpoints
from review.editing import editor_views, section_api, views

_VERBS = ("move", "lock", "unlock", "retire", "restore")

pages = [
    path("exercises/", views.exercises, name="exercises"),
    path("exercises/add/", editor_views.add, name="add-exercise"),
    path("exercises/try/", editor_views.trial, name="try-exercise"),
    *(path(f"exercises/{verb}/", views.arrange, {"verb": verb}, name=f"{verb}-exercises") for verb in _VERBS),
    path("exercises/<int:exercise_id>/", views.exercise, name="exercise"),
    path("exercises/<int:exercise_id>/edit/", editor_views.edit, name="edit-exercise"),
    path("sections/", views.section_list, name="sections"),
    path("sections/<int:section_id>/", views.change_section, name="change-section"),
]
api = [
    path("exercises/", endpoints.Exercises.as_view(), name="exercises"),
    path("exercises/try/", endpoints.Trial.as_view(), name="try-exercise"),
    path("exercises/move/", endpoints.Move.as_view(), name="move-exercises"),
    path("exercises/lock/", endpoints.Lock.as_view(), name="lock-exercises"),
    path("exercises/retire/", endpoints.Retire.as_view(), name="retire-exercises"),
    path("exercises/restore/", endpoints.Restore.as_view(), name="restore-exercises"),
    path("exercises/<int:exercise_id>/", endpoints.ExerciseDetail.as_view(), name="exercise"),
    path("exercises/<int:exercise_id>/revisions/", endpoints.Revisions.as_view(), name="exercise-revisions"),
    path("exercises/<int:exercise_id>/neighbours/", endpoints.Neighbours.as_view(), name="exercise-neighbours"),
    path("exercises/<int:exercise_id>/verdicts/", endpoints.Verdicts.as_view(), name="exercise-verdicts"),
    path("sections/", section_api.Sections.as_view(), name="sections"),
    path("sections/<int:section_id>/", section_api.SectionDetail.as_view(), name="section"),
]
