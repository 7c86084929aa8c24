"""Keeping, in one step, the listed duplicates that may be on purpose."""

from collections.abc import Iterable, Sequence

from django.contrib.auth.models import User

from corpus.bulk import among
from corpus.errors import Refused
from corpus.fingerprints import fingerprint
from corpus.models import Corpus
from corpus.wording import counted
from review.decisions import guards, keeps, queue
from review.decisions.history import acting
from review.models import Action, Entry


def token_of(entries: Iterable[Entry]) -> str:
    return fingerprint(sorted((entry.pk, entry.version, entry.size) for entry in entries))


def keep(corpus: Corpus, user: User, entry_ids: Sequence[int], seen: str) -> Action:
    """`seen` is the token of the entries as they were listed."""
    with acting(corpus, user, "keep", f"Kept {counted(len(entry_ids), 'duplicate')}") as edit:
        entries = list(queue.maybe_meant(corpus.entries.filter(pk__in=among(entry_ids))))
        if token_of(entries) != seen:
            raise Refused(guards.CHANGED)
        for members in queue.exercises_of(corpus, entries).values():
            keeps.remember(edit, members, Entry.Kind.DUPLICATE)
    return edit.action
