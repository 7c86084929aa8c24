"""Searching a corpus's exercises, and what is known about one of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import Any

from django.db.models import Count, Q, QuerySet

from corpus.carried import having
from corpus.content import GAP
from corpus.exercise_types import TYPES
from corpus.models import Corpus, Exercise, Member, Revision
from corpus.models.exercises import searchable
from review.decisions import opinions
from review.decisions.opinions import SHOWN
from review.decisions.pair_states import PRESENT
from review.models import Verdict
from similarity.models import Pair

STATES = {"active": "In use", "locked": "Locked", "retired": "Retired", "all": "All"}
_MOST_WORDS = 20


def _matching(sections: Iterable[Any], q: str = "", state: str = "active", type: str = "") -> QuerySet[Exercise]:
    """In learner order. `q` is words that must all occur, a "quoted phrase", or an id from the source."""
    found = Exercise.objects.get_queryset().filter(section__in=sections).in_order()
    if state != "all":
        found = found.filter(state=Exercise.State.RETIRED if state == "retired" else Exercise.State.ACTIVE)
    if state == "locked":
        found = found.filter(locked=True)
    if type:
        found = found.filter(
            Q(revision__text__contains=GAP) if TYPES[type].has_gaps else Q(revision__details__type=type)
        )
    if text := searchable(q):
        words = [text[1:-1]] if len(text) > 2 and text[0] == text[-1] == '"' else text.split(maxsplit=_MOST_WORDS)
        has_words = Q(*(Q(revision__search_text__contains=word.strip("[]")) for word in words))
        found = found.filter(has_words | Q(source_id=q.strip()))
    return found


class Ids:
    """The ids that a search finds, for a paginator. They are counted by section, so that only a page's are sorted."""

    def __init__(self, corpus: Corpus, section: int | None = None, carried: str = "", **filters: Any) -> None:
        sections = corpus.sections.filter(pk=section) if section else corpus.sections.all()
        self._found = having(_matching(sections, **filters), carried)
        counts = dict(self._found.order_by().values_list("section").annotate(Count("pk")))
        self._sections = [pk for pk in sections.values_list("pk", flat=True) if pk in counts]
        self._starts = [0, *accumulate(counts[pk] for pk in self._sections)]

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, page: slice) -> list[int]:
        start, stop, _ = page.indices(len(self))
        first, last = bisect_right(self._starts, start) - 1, bisect_left(self._starts, stop)
        found = self._found.filter(section__in=self._sections[first:last]).values_list("pk", flat=True)
        return list(found[start - self._starts[first] : stop - self._starts[first]])


def neighbours(exercise: Exercise) -> QuerySet[Pair]:
    pairs = Pair.objects.published().filter(Q(a=exercise) | Q(b=exercise)).filter(PRESENT)
    return pairs.order_by("-score", "a_id", "b_id")


def revisions(exercise: Exercise) -> QuerySet[Revision]:
    return exercise.revisions.select_related("author").order_by("-id")


def verdicts_on(member: Member, exercise: Exercise) -> QuerySet[Verdict]:
    return opinions.visible(member).filter(Q(a=exercise) | Q(b=exercise)).select_related(*SHOWN).order_by("-id")
