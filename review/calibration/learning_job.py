"""What follows verdicts in the background: their pairs' scores under today's profile, and the adapted priority."""

from datetime import timedelta

from django.utils import timezone

from corpus import jobs
from corpus.bulk import batches
from corpus.models import Corpus, Exercise
from review.decisions.priority import PAUSE, queue_learning, signal_rows
from review.models import Learning, Ranking, Rescoring, Verdict
from review.sample.judged import judged_under
from similarity import live, profiles
from similarity.engine.pairs.priority import adapt, shipped
from similarity.models import Profile

_PAIRS_AT_ONCE = 2000


def ask_for_scores(corpus: Corpus, profile: Profile) -> str:
    """Have judged pairs scored under a new profile. Returns the reason if that has just failed."""
    last = Learning.objects.filter(corpus=corpus).order_by("pk").last()
    if last and last.error and last.finished and last.finished > max(profile.created, timezone.now() - 4 * PAUSE):
        return last.error
    if not (last and last.is_pending and last.due <= timezone.now()):
        queue_learning(corpus, timedelta())
    return ""


def rescore(corpus: Corpus) -> None:
    """Score the judged pairs whose verdicts were given under another profile, or under none."""
    unscored = judged_under(corpus, profiles.active(corpus)).unscored
    for some in batches([pair.verdict_id for pair in unscored], _PAIRS_AT_ONCE):
        verdicts = list(Verdict.objects.filter(pk__in=some).select_related("a__revision", "b__revision"))
        compared = live.compare_exercises(corpus, [(verdict.a, verdict.b) for verdict in verdicts])
        rows = [
            Rescoring(verdict=verdict, profile_number=found.profile_number, score=found.score)
            for verdict, found in zip(verdicts, compared, strict=True)
            if not verdict.is_stale
        ]
        fields = ["profile_number", "score"]
        Rescoring.objects.bulk_create(rows, update_conflicts=True, unique_fields=["verdict"], update_fields=fields)


def perform(job: Learning) -> None:
    if job.corpus.profiles.filter(state=Profile.State.ACTIVE).exists():
        rescore(job.corpus)
        _adapt(job)
    Learning.objects.filter(corpus=job.corpus, pk__lt=job.pk).exclude(state=Learning.State.QUEUED).delete()


def _adapt(job: Learning) -> None:
    """Fit anew, from the shipped model and from signals computed now, so that nothing out of date leaves a trace."""
    corpus = job.corpus
    pairs = judged_under(corpus, profiles.active(corpus)).pairs
    signals = []
    for some in batches(pairs, _PAIRS_AT_ONCE):
        exercises = Exercise.everything.select_related("revision").in_bulk({pk for pair in some for pk in pair[:2]})
        compared = live.compare_exercises(corpus, [(exercises[pair.a_id], exercises[pair.b_id]) for pair in some])
        signals += [found.signals for found in compared]
    model = adapt(signal_rows(signals), [pair.redundant for pair in pairs]) if pairs else shipped()
    with jobs.publishing(job):
        Ranking.objects.update_or_create(corpus=corpus, defaults={"model": model.to_json(), "verdicts": len(pairs)})
