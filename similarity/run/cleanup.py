"""Deleting results that were replaced, or never shown."""

from corpus import jobs
from corpus.bulk import batches
from similarity.engine.checkpoints import as_long_as, checkpoint
from similarity.models import Pair, Profile, Result, Run
from similarity.results import joining_on_show
from similarity.runs import is_queued

# Every transaction writes much of the queue's index out again. These take about a tenth of a second.
_PAIRS_AT_ONCE = 16_000
_RESULTS_AT_ONCE = 125


def clear_away(run: Run) -> None:
    """No part may be running. Once another run is waiting, the rest is left to that one."""
    with as_long_as(lambda: not is_queued(run.corpus)):
        _delete(run, _unwanted(run))


def _unwanted(run: Run) -> list[int]:
    """Unseen results, but for whole ones that wait for their profile."""
    unseen = Result.objects.filter(corpus=run.corpus, current=False).order_by("pk")
    return list(
        unseen.exclude(profile__state=Profile.State.INCOMING, arrays__isnull=False).values_list("pk", flat=True)
    )


def _delete(run: Run, result_ids: list[int]) -> None:
    for number, some in enumerate(batches(result_ids, _RESULTS_AT_ONCE)):
        pairs = Pair.objects.filter(pk__in=Pair.objects.filter(result_id__in=some).values("pk")[:_PAIRS_AT_ONCE])
        if number:
            checkpoint(surely=True)
        while True:
            with jobs.publishing(run):
                if pairs.delete()[0] < _PAIRS_AT_ONCE:
                    # The families that are on show go with their result, so that one loses only its pairs.
                    spared = joining_on_show(run.corpus).values("pk")
                    Result.objects.filter(pk__in=some).exclude(pk__in=spared).only("pk").delete()
                    break
            checkpoint(surely=True)
