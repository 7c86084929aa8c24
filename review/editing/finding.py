"""Searching a corpus's exercises, and what is known about one of them."""

from typing import Any

from django.db.models import Q, QuerySet

from corpus.models import Corpus, Exercise, Member, Revision
from corpus.models.exercises import searchable
from review.labelling import opinions
from review.models import Verdict
from review.pairs.verdicts import SHOWN
from similarity.models import Pair

STATES = {"active": "Active", "locked": "Locked", "retired": "Retired", "all": "All"}
_MOST_WORDS = 20


def search(corpus: Corpus, q: str = "", state: str = "active", section: int | None = None) -> QuerySet[Exercise]:
    """In learner order. `q` is words that must all occur, a "quoted phrase", or an id from the source."""
    sections = corpus.sections.filter(pk=section) if section else corpus.sections.all()
    found = Exercise.objects.get_queryset().filter(section__in=sections).in_order()
    if state != "all":
        found = found.filter(state=Exercise.State.RETIRED if state == "retired" else Exercise.State.ACTIVE)
    if state == "locked":
        found = found.filter(locked=True)
    if text := searchable(q):
        words = [text[1:-1]] if len(text) > 2 and text[0] == text[-1] == '"' else text.split(maxsplit=_MOST_WORDS)
        has_words = Q(*(Q(revision__search_text__contains=word.strip("[]")) for word in words))
        found = found.filter(has_words | Q(source_id=q.strip()))
    return found


def ids_of(corpus: Corpus, **filters: Any) -> Any:
    """The ids that `search` finds, to be paged. Texts are searched once, and not again for the count."""
    ids = search(corpus, **filters).values_list("pk", flat=True)
    return list(ids) if filters.get("q") else ids


def neighbours(exercise: Exercise) -> QuerySet[Pair]:
    pairs = Pair.objects.published().filter(Q(a=exercise) | Q(b=exercise)).exclude(state=Pair.State.GONE)
    return pairs.order_by("-score", "a_id", "b_id")


def revisions(exercise: Exercise) -> QuerySet[Revision]:
    return exercise.revisions.select_related("author").order_by("-id")


def verdicts_on(member: Member, exercise: Exercise) -> QuerySet[Verdict]:
    return opinions.visible(member).filter(Q(a=exercise) | Q(b=exercise)).select_related(*SHOWN).order_by("-id")
