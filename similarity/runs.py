"""Asking for an analysis, and knowing how fresh a corpus's results are."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Count, Exists, F, Max, OuterRef, QuerySet, Sum
from django.dispatch import Signal

from corpus import jobs
from corpus.errors import Refused
from corpus.fingerprints import fingerprint
from corpus.models import Corpus, Section
from similarity.models import CrossResult, FindingSearch, Joining, Profile, Result, Run, SectionResult

# Sent with the `corpus` and the `job` that has just stored its findings.
findings_published = Signal()
# Sent with the `corpus` whose run has published all that it will, unless another is waiting.
run_ending = Signal()


@dataclass(frozen=True)
class Status:
    # The running run, or else the queued one.
    pending: Run | None
    # The latest run, if it failed.
    failure: Run | None
    # The number of sections with no result for what they hold now.
    outdated: int


def queue_run(corpus: Corpus, full: bool = False) -> Run:
    """The run that will see this transaction's changes. Changes share one until it starts."""
    with transaction.atomic():
        corpus.lock()
        queued = Run.objects.filter(corpus=corpus, state=Run.State.QUEUED)
        # Writing to the row keeps a worker from starting it before the changes are committed.
        if queued.update(full=full or F("full")):
            return queued.earliest("id")
        run = Run.objects.create(corpus=corpus, full=full)
        jobs.enqueue(run)
        return run


def see_through(run: Run, echo: jobs.Echo | None = None) -> Run:
    """Do this run and any other of its corpus here, or wait for the worker that has them. Returns the last."""
    corpus = run.corpus
    try:
        while pending := status(corpus).pending:
            jobs.finish(pending, echo)
            run = max(run, pending, key=lambda one: one.pk)
            run.refresh_from_db()
            if run.state == run.State.FAILED:
                break
        run.refresh_from_db()
    except Run.DoesNotExist:
        raise Refused(f"“{corpus}” was deleted while it was being analysed.") from None
    if run.state == run.State.FAILED:
        raise Refused(run.error)
    return run


def bring_up_to_date(corpus: Corpus, echo: jobs.Echo | None = None) -> None:
    """Analyse the corpus if it never was, or if a section has changed since."""
    is_fitted = Profile.objects.filter(corpus=corpus, state=Profile.State.ACTIVE).exists()
    if not is_fitted or outdated_sections(corpus).exists() or not findings_are_fresh(corpus):
        see_through(queue_run(corpus), echo)


def status(corpus: Corpus) -> Status:
    # At most one is running and one is queued, and they are the latest.
    latest = list(Run.objects.filter(corpus=corpus).order_by("-id")[:2])
    return Status(
        pending=next((run for run in reversed(latest) if run.is_pending), None),
        failure=next((run for run in latest[:1] if run.state == Run.State.FAILED), None),
        outdated=outdated_sections(corpus).count(),
    )


def is_complete(corpus: Corpus) -> bool:
    return not outdated_sections(corpus).exists()


def is_queued(corpus: Corpus) -> bool:
    return corpus.runs.filter(state=Run.State.QUEUED).exists()


def outdated_sections(corpus: Corpus) -> QuerySet[Section]:
    fresh = Result.objects.filter(section=OuterRef("pk"), version=OuterRef("version"), current=True)
    return Section.objects.filter(~Exists(fresh), corpus=corpus)


def findings_are_fresh(corpus: Corpus) -> bool:
    """Whether the stored findings are those of the sections as they are now."""
    now = findings_fingerprint(corpus, corpus.sections.values_list("pk", "version"))
    return FindingSearch.objects.filter(corpus=corpus, fingerprint=now).exists()


def findings_fingerprint(corpus: Corpus, versions: Iterable[tuple[int, int]]) -> str:
    """From each section's id and version, in learner order."""
    return fingerprint([list(versions), corpus.protected_columns])


def across_is_fresh(corpus: Corpus) -> bool:
    """Whether the pass across sections has seen the sections' present results."""
    return CrossResult.objects.current(corpus).filter(**across_fingerprint(corpus)).exists()


def across_fingerprint(corpus: Corpus) -> dict[str, int]:
    return SectionResult.objects.current(corpus).aggregate(version=Max("pk", default=0), size=Sum("size", default=0))


def latest_joining(corpus: Corpus) -> Joining | None:
    return Joining.objects.filter(result__in=CrossResult.objects.current(corpus)).defer("arrays").first()


def joining_is_fresh(corpus: Corpus) -> bool:
    """Whether the corpus-wide families were made from the sections' present ones."""
    return (joining := latest_joining(corpus)) is not None and joining.fingerprint == joining_fingerprint(corpus)


def joining_fingerprint(corpus: Corpus) -> dict[str, Any]:
    results = SectionResult.objects.current(corpus)
    newest, count, profile = results.aggregate(Max("pk"), Count("pk"), Max("profile_id")).values()
    return {"results": [newest, count], "rules": [profile, corpus.threshold]}
