"""How a corpus's repetition changed from run to run, and what people did in between."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet

from corpus.models import Corpus
from similarity.models import Run

# The kinds of action that can change what a run finds.
_CHANGING = ("import", "retire", "restore", "add", "edit", "move", "section")
# With their undoing and redoing.
_CAUSES = Q(kind__in=_CHANGING) | Q(original__kind__in=_CHANGING)
_NAMED = 3


@dataclass(frozen=True)
class Point:
    run: int
    finished: datetime | None
    profile: int
    exercises: int
    effective_size: float
    # The exercises that add nothing new: the size less the effective size.
    repeats: float
    exercises_change: int | None
    # None at the first run of a profile, since scores of different profiles do not compare.
    repeats_change: float | None
    # The summaries of the first few actions that the run took in, and the number of further ones.
    causes: list[str]
    more_causes: int


def runs_of(corpus: Corpus) -> QuerySet[Run]:
    """The runs that left totals, newest first."""
    return corpus.runs.filter(state=Run.State.COMPLETE, summary__has_key="profile").order_by("-id")


def points(corpus: Corpus, runs: Sequence[Run]) -> list[Point]:
    """For a stretch of `runs_of`, in its order."""
    if not runs:
        return []
    previous = runs_of(corpus).filter(pk__lt=runs[-1].pk).first()
    following = corpus.runs.filter(pk__gt=runs[0].pk).order_by("pk").first()
    actions = corpus.actions.filter(_CAUSES, created__lte=runs[0].finished).order_by("created")
    done = list(
        actions.filter(**({"created__gte": previous.created} if previous else {})).values_list("created", "summary")
    )
    times = [time for time, _ in done]
    oldest_first = list(reversed(runs))
    start = _taken_in(times, previous, oldest_first[0]) if previous else 0
    found = []
    for run, next_run in zip(oldest_first, [*oldest_first[1:], following], strict=True):
        stop = max(_taken_in(times, run, next_run), start)
        found.append(_point(run, previous, [summary for _, summary in done[start:stop]]))
        previous, start = run, stop
    return found[::-1]


def _taken_in(times: list[datetime], run: Run, following: Run | None) -> int:
    """How many of the actions a run saw. One that came while it was running queued the next run, and belongs there."""
    end = run.finished or run.created
    if following and following.created < end:
        return max(bisect_right(times, following.created) - 1, bisect_left(times, run.created))
    return bisect_right(times, end)


def _point(run: Run, previous: Run | None, causes: list[str]) -> Point:
    totals, before = run.summary, previous.summary if previous else {}
    comparable = before.get("profile") == totals["profile"]
    return Point(
        *(run.pk, run.finished, totals["profile"], totals["exercises"], totals["effective_size"], _repeats(totals)),
        exercises_change=totals["exercises"] - before["exercises"] if before else None,
        repeats_change=round(_repeats(totals) - _repeats(before), 1) if comparable else None,
        causes=causes[:_NAMED],
        more_causes=len(causes[_NAMED:]),
    )


def _repeats(totals: dict[str, float]) -> float:
    return round(totals["exercises"] - totals["effective_size"], 1)
