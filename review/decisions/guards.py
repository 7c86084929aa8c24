"""Refusing an action when its exercises are no longer as the person saw them."""

from collections.abc import Iterable, Sequence

from corpus.errors import Refused
from corpus.fingerprints import fingerprint
from corpus.models import Corpus, Exercise
from corpus.wording import quoted
from review.decisions.lookup import fetch

CHANGED = "Something changed after this was shown to you, so nothing was done. Look at it again."


def unchanged(corpus: Corpus, exercises: Sequence[Exercise]) -> dict[int, Exercise]:
    """The exercises read anew, or a refusal if one was retired or rewritten."""
    now = fetch(corpus, [one.pk for one in exercises])
    if any(one.pk not in now or as_seen(now[one.pk]) != as_seen(one) for one in exercises):
        raise Refused(CHANGED)
    check_active(now.values())
    return now


def check_active(exercises: Iterable[Exercise]) -> None:
    if gone := next((one for one in exercises if not one.is_active), None):
        raise Refused(f"{quoted(gone.content)} has been retired in the meantime, so nothing was done.")


def texts_token(exercises: Iterable[Exercise]) -> str:
    return fingerprint(sorted(map(as_seen, exercises)))


def as_seen(exercise: Exercise) -> tuple[int, str]:
    return exercise.pk, exercise.current.digest
