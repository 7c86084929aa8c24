"""What follows verdicts in the background: their pairs' scores under today's profile, and the adapted priority."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from corpus import jobs
from corpus.bulk import among, batches
from corpus.models import Corpus
from review.calibration.judged import judged_under
from review.models import Learning, Rescoring, Verdict
from similarity import live, profiles, ranking
from similarity.engine.pairs.priority import adapt, shipped
from similarity.models import Profile, Ranking

# Verdicts come in runs, and ordering a large queue again takes seconds.
PAUSE = timedelta(seconds=15)
_ORDERING = "Ordering the pairs"
_PAIRS_AT_ONCE = 2000


def queue_learning(corpus: Corpus, pause: timedelta = PAUSE) -> None:
    """Verdicts share one job until it starts. A worker's sweep finds it when it is due."""
    due = timezone.now() + pause
    with transaction.atomic():
        corpus.lock()
        queued = Learning.objects.filter(corpus=corpus, state=Learning.State.QUEUED)
        # Writing to the row keeps a worker from starting it before the verdict is committed.
        if queued.update(step=""):
            queued.filter(due__gt=due).update(due=due)
        else:
            Learning.objects.create(corpus=corpus, due=due)


def ask_for_scores(corpus: Corpus, profile: Profile) -> str:
    """Have judged pairs scored under a new profile. Returns the reason if that has just failed."""
    last = Learning.objects.filter(corpus=corpus).order_by("pk").last()
    if last and last.error and last.finished and last.finished > max(profile.created, timezone.now() - 4 * PAUSE):
        return last.error
    if not (last and last.is_pending and last.due <= timezone.now()):
        queue_learning(corpus, timedelta())
    return ""


def perform(job: Learning) -> None:
    corpus = job.corpus
    earlier = Learning.objects.filter(corpus=corpus, pk__lt=job.pk)
    # An attempt that stopped may have stored its model and ordered only some of the pairs.
    was_cut_short = job.step == _ORDERING or earlier.filter(state=Learning.State.FAILED).exists()
    if corpus.profiles.filter(state=Profile.State.ACTIVE).exists():
        rescore(corpus)
        if _adapt(job) or was_cut_short:
            ranking.rerank(corpus)
    earlier.exclude(state=Learning.State.QUEUED).delete()


def rescore(corpus: Corpus) -> None:
    """Score the judged pairs whose verdicts were given under another profile, or under none."""
    unscored = judged_under(corpus, profiles.active(corpus)).unscored
    for some in batches([pair.verdict_id for pair in unscored], _PAIRS_AT_ONCE):
        verdicts = list(Verdict.objects.filter(pk__in=some).select_related("a__revision", "b__revision"))
        compared = live.compare_exercises(corpus, [(verdict.a, verdict.b) for verdict in verdicts])
        rows = [
            Rescoring(verdict=verdict, profile_number=found.profile_number, score=found.score, signals=found.signals)
            for verdict, found in zip(verdicts, compared, strict=True)
            if not verdict.is_stale
        ]
        fields = ["profile_number", "score", "signals"]
        Rescoring.objects.bulk_create(rows, update_conflicts=True, unique_fields=["verdict"], update_fields=fields)


def _adapt(job: Learning) -> bool:
    """Fit anew from the shipped model, so that an undone verdict leaves no trace. Returns whether it changed."""
    corpus, profile = job.corpus, profiles.active(job.corpus)
    pairs = judged_under(corpus, profile).pairs
    ids = among(pair.verdict_id for pair in pairs)
    signals = dict(Verdict.objects.filter(pk__in=ids, profile_number=profile.number).values_list("pk", "signals"))
    signals.update(Rescoring.objects.filter(pk__in=ids, profile_number=profile.number).values_list("pk", "signals"))
    rows = ranking.signal_rows([signals[pair.verdict_id] for pair in pairs])
    model = adapt(rows, [pair.redundant for pair in pairs]) if pairs else shipped()
    before = ranking.model_of(corpus)
    with jobs.publishing(job):
        Ranking.objects.update_or_create(corpus=corpus, defaults={"model": model.to_json(), "verdicts": len(pairs)})
        jobs.hold(job, step=_ORDERING)
    return model != before
