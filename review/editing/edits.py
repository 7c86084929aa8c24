"""Adding an exercise, and saving a new revision of one."""

from django.contrib.auth.models import User
from django.db.models import Max

from corpus.content import Content
from corpus.errors import Refused
from corpus.models import Corpus, Exercise, Revision, Section
from corpus.wording import quoted
from review.decisions.history import acting
from review.decisions.lookup import required
from review.editing.sections import check_shown
from review.models import Action


def add(corpus: Corpus, user: User, section: Section, content: Content) -> tuple[Action, Exercise]:
    """At the end of the section."""
    with acting(corpus, user, "add", f"Added {quoted(content)} to “{section}”") as edit:
        check_shown(section)
        last = Exercise.everything.filter(section=section).aggregate(last=Max("position", default=-1))["last"]
        exercise = Exercise.objects.create(corpus=corpus, section=section, position=last + 1)
        exercise.revision = _revision(exercise, user, content)
        exercise.save(update_fields=["revision"])
        edit.note(Exercise, "state", {exercise.pk: Exercise.State.HIDDEN}, {exercise.pk: Exercise.State.ACTIVE})
    return edit.action, exercise


def rewrite(corpus: Corpus, user: User, exercise: Exercise, content: Content, revision_id: int) -> Action:
    """`revision_id` is the revision that the person started from. A newer one is never overwritten unseen."""
    with acting(corpus, user, "edit") as edit:
        now = required(corpus, [exercise.pk])[0].current
        if now.content != content:
            if now.pk != revision_id or now.pk != exercise.revision_id:
                who = now.author.get_username() if now.author else "An import"
                raise Refused(f"{who} changed this exercise in the meantime. It now reads {quoted(now.content)}.")
            reworded = quoted(now.content) != quoted(content)
            edit.action.summary = (
                f"Rewrote {quoted(now.content)} as {quoted(content)}" if reworded else f"Edited {quoted(content)}"
            )
            edit.set(Exercise, [exercise.pk], revision_id=_revision(exercise, user, content, now).pk)
    return edit.action


def _revision(exercise: Exercise, user: User, content: Content, before: Revision | None = None) -> Revision:
    fields = Revision.fields_of(content)
    # Verdicts know a text by the digest that it was stored under, so an edit beside the text keeps that.
    if before and before.content.digest == content.digest:
        fields["digest"] = before.digest
    return Revision.objects.create(exercise=exercise, author=user, **fields)
