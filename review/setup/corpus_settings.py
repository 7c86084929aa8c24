"""Changing a corpus's settings."""

from typing import Any

from corpus.models import Corpus, Member, Role
from review.decisions.history import acting
from review.models import Action
from similarity.engine.pairs.kinds import Difference

_WORDS = {
    "name": "name",
    "target_size": "default target size",
    "protected": "differences that make a contrast",
    "protected_columns": "protected columns",
    "overlap": "reviewers' overlap",
    "blind": "blind judging",
}


def configure(member: Member, **values: Any) -> Action:
    corpus = member.corpus
    with acting(corpus, member.user, "settings", role=Role.OWNER) as edit:
        edit.set(Corpus, [corpus.pk], **values)
        edit.action.summary = "Changed the " + ", ".join(_WORDS[change["field"]] for change in edit.action.changes)
        corpus.refresh_from_db()
    return edit.action


def names_of(protected: int) -> list[str]:
    return [str(difference.name).lower() for difference in Difference(protected)]


def bits_of(names: list[str]) -> int:
    return sum(Difference[name.upper()].value for name in set(names))
