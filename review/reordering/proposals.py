"""Proposing new orders, as a job. Nothing in the corpus changes until a proposal is applied."""

from collections.abc import Sequence
from functools import partial

from django.contrib.auth.models import User

from corpus import carried, jobs
from corpus.bulk import batches
from corpus.errors import Refused
from corpus.models import Corpus, Exercise, Section
from corpus.models.jobs import PENDING
from corpus.wording import listed
from review.models import Reordering, SectionOrder
from review.reordering import constraints
from review.reordering.constraints import Constraints
from similarity import live, results
from similarity.engine.order.ordering import propose_in_stretches, stage_order
from similarity.engine.order.window import REACH
from similarity.runs import bring_up_to_date, outdated_sections

# Up to this many exercises the request does the work itself, so a section never waits behind an analysis.
SMALL = 400
KEPT = 30
_SECTIONS_AT_ONCE = 10


def create(
    corpus: Corpus, user: User, section: Section | None = None, gentle: bool = False, stages: str = ""
) -> Reordering:
    """The same request, while it is still at work, is answered with the same job."""
    if stages and stages not in (columns := carried.columns(corpus)):
        known = listed(f"“{name}”" for name in columns[:20]) or "none"
        raise Refused(f"No exercise has a column “{stages}”. The corpus has: {known}.")
    asked = {"section": section, "gentle": gentle, "stages": stages}
    if pending := corpus.reorderings.filter(state__in=PENDING, **asked).first():
        return pending
    old = corpus.reorderings.exclude(state__in=PENDING).order_by("-id").values_list("pk", flat=True)[KEPT:]
    Reordering.objects.filter(pk__in=list(old)).delete()
    return corpus.reorderings.create(user=user, **asked)


def start(
    corpus: Corpus, user: User, section: Section | None = None, gentle: bool = False, stages: str = ""
) -> Reordering:
    job = create(corpus, user, section, gentle, stages)
    exercises = Exercise.objects.active().filter(**({"section": section} if section else {"corpus": corpus}))
    if exercises[: SMALL + 1].count() <= SMALL and not _is_behind(job):
        jobs.finish(job)
    else:
        jobs.enqueue(job)
    return job


def perform(job: Reordering) -> None:
    if _is_behind(job):
        bring_up_to_date(job.corpus, partial(jobs.report, job))
    threshold = Corpus.objects.values_list("threshold", flat=True).get(pk=job.corpus_id)
    wanted = constraints.of_sections(job.corpus, job.section_ids)
    # An attempt that died leaves its finished sections behind.
    done = set(job.orders.values_list("section_id", flat=True))
    for some in batches([pk for pk in wanted if pk not in done], _SECTIONS_AT_ONCE):
        loaded, shared, orders = results.load_many(some), constraints.shared_sentences(some), []
        for pk in some:
            if pk not in loaded:
                raise Refused("The sections changed while their order was being worked out. Propose again.")
            order = _order_of(job, loaded[pk], wanted[pk], shared[pk], threshold, len(done), len(wanted))
            orders.append(order)
            done.add(pk)
        with jobs.publishing(job):
            SectionOrder.objects.bulk_create(orders)


def _is_behind(job: Reordering) -> bool:
    outdated = outdated_sections(job.corpus)
    return (outdated.filter(pk=job.section_id) if job.section_id else outdated).exists()


def _order_of(
    job: Reordering,
    loaded: results.Loaded,
    rules: Constraints,
    shared: Sequence[tuple[int, int]],
    threshold: float,
    done: int,
    total: int,
) -> SectionOrder:
    ids, row_of = loaded.exercise_ids, loaded.row_of

    def progress(placed: int) -> None:
        jobs.report(job, "Looking for better orders", *((done, total) if total > 1 else (placed, len(ids))))

    locked = [row_of[pk] for pk in rules.locked if pk in row_of]
    judged, twins = (
        [(row_of[a], row_of[b]) for a, b in pairs if a in row_of and b in row_of] for pairs in (rules.apart, shared)
    )
    contents = live.revision_contents(loaded.revision_ids) if job.stages and not rules.keep_order else []
    stages = [", ".join(carried.values_of(content, job.stages)) for content in contents]
    fixed = range(len(ids)) if rules.keep_order else locked
    proposal = propose_in_stretches(
        len(ids), lambda rows: loaded.cells(rows, rows), fixed, judged + twins, job.gentle, threshold, stages, progress
    )
    places = {row: place for place, row in enumerate(proposal.order)}
    return SectionOrder(
        reordering=job,
        section_id=loaded.result.section_id or 0,
        fingerprint=rules.fingerprint_at(loaded.result.version),
        present=ids,
        order=[ids[row] for row in proposal.order],
        size=len(ids),
        locked=len(locked),
        keeps_order=rules.keep_order,
        judged_close=sum(abs(places[a] - places[b]) <= REACH for a, b in judged),
        shared_before=sum(abs(a - b) <= REACH for a, b in twins),
        shared_after=sum(abs(places[a] - places[b]) <= REACH for a, b in twins),
        stages=stage_order(stages),
        **{name: getattr(proposal, name) for name in ("before", "after", "close_before", "close_after", "moves")},
    )
