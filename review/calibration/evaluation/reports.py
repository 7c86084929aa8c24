"""An evaluation from start to end, for the job and the command. `serializers.ReportSerializer` is its shape."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from django.db import transaction

from corpus import jobs
from corpus.errors import Refused
from corpus.models import Corpus
from review.calibration.evaluation import accuracy, search_recall
from review.calibration.evaluation.bench import Bench
from review.calibration.evaluation.graded import Graded, from_verdicts
from review.calibration.learning_job import rescore
from review.calibration.thresholds import source_of
from review.models import Evaluation
from review.sample.estimates import Estimates
from similarity import profiles
from similarity.engine.calibration.block_weights import try_weights
from similarity.engine.scores.profile import BLOCKS

KEPT = 20


def queue_evaluation(corpus: Corpus, split: str) -> Evaluation:
    """Asking again before it has started gives the same one."""
    profiles.active(corpus)
    with transaction.atomic():
        corpus.lock()
        if queued := corpus.evaluations.filter(state=Evaluation.State.QUEUED, split=split).first():
            return queued
        evaluation = Evaluation.objects.create(corpus=corpus, split=split)
        jobs.enqueue(evaluation)
        return evaluation


def latest_complete(corpus: Corpus) -> Evaluation | None:
    return corpus.evaluations.filter(state=Evaluation.State.COMPLETE).order_by("pk").last()


def perform(job: Evaluation) -> None:
    report = evaluate(job.corpus, job.split, lambda step: jobs.report(job, step))
    jobs.hold(job, report=report, step="")
    older = job.corpus.evaluations.exclude(finished=None).order_by("-pk").values_list("pk", flat=True)[KEPT - 1 :]
    Evaluation.objects.filter(pk__in=list(older)).delete()


def evaluate(
    corpus: Corpus, split: str, say: Callable[[str], None], graded: list[Graded] | None = None
) -> dict[str, Any]:
    """On the corpus's verdicts, or on `graded` in their place. Pinned evidence is checked either way."""
    say("Scoring the judged pairs")
    rescore(corpus)
    estimates = Estimates.of(corpus)
    bench = Bench(corpus, estimates.profile, from_verdicts(corpus) if graded is None else graded, split)
    estimate = estimates.at(corpus.threshold) if graded is None else None
    report = {
        "profile": estimates.profile.number,
        "threshold": corpus.threshold,
        "source": str(source_of(corpus)),
        "labels": "verdicts" if graded is None else "file",
        "split": split,
        "estimate": estimate and asdict(estimate),
        "breaks": [one._asdict() for one in estimates.breaks(corpus.threshold)],
        **_on_labels(bench, say),
    }
    say("Checking the search across sections")
    report["search"] = search_recall.candidate_recall(corpus)
    say("Timing the matching of drafts")
    report["matching"] = search_recall.matching_time(corpus)
    if estimates.judged.unscored or profiles.active(corpus) != estimates.profile:
        raise Refused("The corpus got new scores in the meantime. Evaluate it again.")
    return report


def _on_labels(bench: Bench, say: Callable[[str], None]) -> dict[str, Any]:
    if not bench.pairs:
        return {"pairs": None, "slices": [], "scorers": [], "remarks": [], "families": None, "weights": None}
    figures = {
        "pairs": accuracy.at_threshold(bench),
        "slices": accuracy.slices(bench),
        "families": accuracy.families(bench),
    }
    say("Comparing the ways of scoring")
    figures |= accuracy.scorers(bench)
    say("Trying other weights")
    present = [bench.profile.weights[block] for block in BLOCKS]
    trial = try_weights(bench.cosines, bench.redundant, bench.groups, bench.folds, present)
    return figures | {"weights": trial and asdict(trial) | {"is_better": trial.is_better}}
