"""What follows from an action's changes, whichever action or undo made them."""

from collections.abc import Container
from typing import Any

from django.db import models
from django.db.models import F

from corpus.bulk import batches
from corpus.errors import Refused
from corpus.models import Corpus, Exercise, Section
from review.decisions import consensus
from review.decisions.adoptions import switch
from review.decisions.priority import queue_learning
from review.decisions.undo_checks import check_not_doubled
from review.models import Action, Adoption, Verdict
from similarity.runs import queue_run


def follow(action: Action) -> None:
    corpus = action.corpus
    _check_keepers(_changed(action, Exercise, {"state"}))
    _check_hidden_sections(_changed(action, Section, {"hidden"}))
    if action.undoes:
        check_not_doubled(action, action.undoes)

    for adoption in Adoption.objects.filter(pk__in=_changed(action, Adoption, {"withdrawn"})):
        switch(adoption)
    if consensus.update(corpus, _changed(action, Verdict, {"withdrawn"})):
        queue_learning(corpus)

    if sections := _outdated_sections(action):
        for some in batches(sections):
            Section.everything.filter(pk__in=some).update(version=F("version") + 1)
        queue_run(corpus)


def _changes(action: Action, model: type[models.Model], fields: Container[str]) -> list[dict[str, Any]]:
    return [change for change in action.changes if change["model"] == model._meta.label and change["field"] in fields]


def _changed(action: Action, model: type[models.Model], fields: Container[str]) -> set[int]:
    return {pk for change in _changes(action, model, fields) for pk in change["ids"]}


def _outdated_sections(action: Action) -> set[int]:
    if _changed(action, Corpus, {"threshold", "protected", "protected_columns"}):
        return set(action.corpus.sections.values_list("pk", flat=True))
    sections = _changed(action, Section, {"hidden"})
    for change in _changes(action, Exercise, {"section_id"}):
        sections.update(change["before"])
    for some in batches(_changed(action, Exercise, {"state", "revision_id", "section_id", "position"})):
        sections.update(Exercise.everything.filter(pk__in=some).values_list("section_id", flat=True).distinct())
    return sections


def _check_keepers(exercise_ids: set[int]) -> None:
    """Two people can never retire both halves of a pair, not even by undoing."""
    orphans = Exercise.objects.filter(state=Exercise.State.RETIRED, kept_instead__isnull=False).exclude(
        kept_instead__state=Exercise.State.ACTIVE
    )
    for some in batches(exercise_ids):
        if (orphan := orphans.filter(pk__in=some).first()) and orphan.kept_instead:
            raise Refused(
                f"“{orphan.kept_instead.content.inline}” has been retired in the meantime, "
                f"so “{orphan.content.inline}” stays."
            )
        if left := orphans.filter(kept_instead_id__in=some, kept_instead__state=Exercise.State.HIDDEN).first():
            raise Refused(f"“{left.content.inline}” was retired for one that this would remove. Restore it first.")


def _check_hidden_sections(section_ids: set[int]) -> None:
    for some in batches(section_ids):
        if stranded := Exercise.objects.filter(section_id__in=some, section__hidden=True).first():
            raise Refused(f"The section “{stranded.section}” has other exercises by now. Move them out first.")
