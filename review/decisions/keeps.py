"""Keeping exercises that look alike. It records the decision, and no verdict: nobody said that they are distinct."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db.models import Max

from corpus.errors import Refused
from corpus.models import Corpus, Exercise
from corpus.wording import quoted
from review.decisions import guards
from review.decisions.changes import Edit
from review.decisions.history import acting
from review.models import Action, Kept


def keep_all(corpus: Corpus, user: User, exercises: Sequence[Exercise], seen: str | None = None) -> Action:
    """`seen` is the `texts_token` of the exercises that the person was shown."""
    if seen is not None and seen != guards.texts_token(exercises):
        raise Refused(guards.CHANGED)
    with acting(corpus, user, "keep") as edit:
        remember(edit, exercises)
    return edit.action


def remember(edit: Edit, exercises: Sequence[Exercise], finding: str = "") -> None:
    """End their findings of this kind, or of any, until one is rewritten or judged redundant."""
    if len(exercises) < 2:
        return
    corpus = edit.action.corpus
    guards.unchanged(corpus, exercises)
    # The corpus is locked, so no other group of its own can take this number.
    group = Kept.objects.aggregate(last=Max("pk", default=0))["last"] + 1
    shared = {"corpus_id": corpus.pk, "group": group, "size": len(exercises), "created": edit.action.created}
    rows = Kept.objects.bulk_create(
        Kept(exercise=one, digest=one.current.digest, finding=finding, **shared) for one in exercises
    )
    ids = [row.pk for row in rows]
    edit.note(Kept, "withdrawn", dict.fromkeys(ids, True), dict.fromkeys(ids, False))
    others = quoted(exercises[1].content) if len(exercises) == 2 else f"the {len(exercises) - 1:,} others like it"
    edit.action.summary = edit.action.summary or f"Kept {quoted(exercises[0].content)} and {others}"
