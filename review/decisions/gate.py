"""The one way in for every change, from a page, an import or an undo. It runs inside the corpus's lock."""

from django.db.models import F

from corpus.bulk import among
from corpus.models import Corpus, Exercise, Section
from review.decisions import adoptions, consensus, entries, invariants, orphans, undo_checks
from review.decisions.changes import Edit, before, changed
from review.decisions.priority import queue_learning
from review.models import Action, Adoption, Kept, Need, Verdict
from similarity.runs import queue_run


def admit(edit: Edit) -> None:
    """Refuse the changes that were just written, or record them and set going what follows from them."""
    action = edit.action
    invariants.check_hidden(action)
    # Taking back the newest action returns to how things stood, which is always allowed.
    if not (action.undoes and undo_checks.is_newest(action.undoes)):
        invariants.check_keepers(action)
        invariants.check_locks(action)
    if action.undoes:
        undo_checks.check_not_doubled(action, action.undoes)
        invariants.keep_positions_distinct(edit)
    action.warning = orphans.warning(action)
    action.save()
    _follow(action)


def _follow(action: Action) -> None:
    corpus = action.corpus
    Corpus.objects.filter(pk=corpus.pk).update(changed=action.created)
    for adoption in Adoption.objects.filter(pk__in=changed(action, Adoption, "withdrawn")):
        adoptions.switch(adoption)
    if judged := consensus.update(corpus, changed(action, Verdict, "withdrawn")):
        queue_learning(corpus)
    kept = Kept.objects.filter(pk__in=among(changed(action, Kept, "withdrawn"))).values_list("exercise_id", flat=True)
    sections = _outdated_sections(action)
    exercises = changed(action, Exercise, "state", "revision_id", "section_id", "locked")
    exercises.update(judged, kept)
    entries.follow_changes(corpus, exercises)
    Need.forget({*judged, *kept, *changed(action, Exercise, "locked"), *consensus.repeats_with(corpus, exercises)})
    if sections:
        Section.everything.filter(pk__in=among(sections)).update(version=F("version") + 1)
        queue_run(corpus)


def _outdated_sections(action: Action) -> set[int]:
    if changed(action, Corpus, "threshold", "protected", "protected_columns"):
        return set(action.corpus.sections.values_list("pk", flat=True))
    sections = changed(action, Section, "hidden", "title", "syllabus")
    sections.update(before(action, Exercise, "section_id").values())
    if exercises := changed(action, Exercise, "state", "revision_id", "section_id", "position"):
        sections |= invariants.sections_of(exercises)
    return sections
