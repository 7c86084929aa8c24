"""A locked exercise stays active, and in its place."""

from collections.abc import Iterable, Sequence

from django.contrib.auth.models import User

from corpus.errors import Refused
from corpus.models import Corpus, Exercise
from corpus.wording import quoted
from review.decisions.history import acting
from review.decisions.lookup import named
from review.models import Action


def lock(corpus: Corpus, user: User, exercises: Sequence[Exercise], locked: bool) -> Action:
    with acting(corpus, user, "lock", f"{'Locked' if locked else 'Unlocked'} {named(exercises)}") as edit:
        edit.set(Exercise, [one.pk for one in exercises], locked=locked)
    return edit.action


def check_unlocked(exercises: Iterable[Exercise]) -> None:
    if locked := next((one for one in exercises if one.locked), None):
        raise Refused(f"{quoted(locked.content)} is locked. Unlock it before you retire it.")
