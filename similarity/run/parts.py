"""Sharing a run out in parts, and seeing each of them to its end."""

import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db.models import F, Q, QuerySet

from corpus import jobs
from corpus.bulk import batches
from corpus.errors import Refused
from corpus.jobs import claims
from corpus.models import Section
from corpus.models.jobs import PENDING
from similarity.models import Part, Run
from similarity.run.read import Reader

# Exercises to a part.
SMALLEST, LARGEST = 1000, 6000
_SHARE = 1 / 4
_STEPS = {
    Part.Stage.FIND: "Looking for findings",
    Part.Stage.TAG: "Reading the grammar",
    Part.Stage.SCORE: "Scoring sections",
    Part.Stage.ACROSS: "Searching across sections",
    Part.Stage.JOIN: "Grouping families",
}

# A section's id, its version and its number of exercises.
Share = Sequence[int]


def share_out(run: Run, stage: str, sections: Sequence[Share], **values: Any) -> None:
    shares = list(_shares(sections)) if stage in (Part.Stage.TAG, Part.Stage.SCORE) else [[]]
    with jobs.publishing(run):
        parts = Part.objects.bulk_create(Part(run=run, stage=stage, sections=some, **values) for some in shares)
        for part in parts[1:]:
            jobs.enqueue(part)


def see_through(run: Run, reader: Reader, findings: bool = False) -> None:
    """Do the parts that no other worker has taken, and wait for the rest. `findings` are waited for apart."""
    total, wanted = 0, Q(stage=Part.Stage.FIND) if findings else ~Q(stage=Part.Stage.FIND)
    while pending := list(run.parts.filter(wanted, state__in=PENDING).order_by("pk")):
        left = sum(size for part in pending for *_, size in part.sections)
        total = max(total, left)
        jobs.report(run, _STEPS[Part.Stage(pending[0].stage)], total - left, total)
        if free := next(filter(claims.is_free, pending), None):
            # If the part kills this process, that counts against the part alone.
            jobs.hold(run, attempts=F("attempts") - 1)
            try:
                vars(free)["reader"] = reader
                jobs.execute(free)
            finally:
                jobs.hold(run, attempts=F("attempts") + 1)
        else:
            time.sleep(0.05)


def reader_of(part: Part) -> Reader:
    return vars(part).get("reader") or Reader()


def split(part: Part) -> None:
    """Give each section a part of its own, so that the one to blame fails alone."""
    with jobs.publishing(part):
        Part.objects.bulk_create(
            Part(run=part.run, stage=part.stage, sections=[share], profile_id=part.profile_id, lead_ins=part.lead_ins)
            for share in part.sections
        )
        jobs.hold(part, sections=[])


def forget_earlier(run: Run) -> None:
    """Drop other runs' parts. One that killed its workers is remembered until its section changes or all is redone."""
    earlier = Part.objects.filter(run__corpus=run.corpus).exclude(run=run)
    deadly = [] if run.full else earlier.filter(state=Part.State.FAILED, error=jobs.KILLED)
    versions = Section.objects.filter(corpus=run.corpus)
    remembered = [
        part.pk
        for part in deadly
        if all(versions.filter(pk=pk, version=version).exists() for pk, version, _ in part.sections)
    ]
    with jobs.publishing(run):
        earlier.filter(pk__in=remembered).update(run=run)
        earlier.delete()


def failed(run: Run) -> QuerySet[Part]:
    return run.parts.filter(state=Part.State.FAILED)


def failures(run: Run) -> dict[int, str]:
    """The reason for each section that could not be analysed."""
    return {pk: part.error for part in failed(run) for pk, *_ in part.sections}


def stop_if_hindered(run: Run) -> None:
    """A new profile does without a section that fails by itself, but not without those that a full disk stopped."""
    if failed(run).filter(to_blame=False).exclude(stage=Part.Stage.FIND).exclude(error=jobs.KILLED).exists():
        raise Refused(describe(failures(run)))


def describe(failures: Mapping[int, str]) -> str:
    """Each reason once, with the first few sections that it stopped."""
    titles = {
        pk: f"“{title}”"
        for some in batches(failures)
        for pk, title in Section.everything.filter(pk__in=some).values_list("pk", "title")
    }
    sentences = []
    for reason in dict.fromkeys(failures.values()):
        names = [title for pk, title in titles.items() if failures[pk] == reason]
        more = f" and {len(names) - 3:,} more" if len(names) > 3 else ""
        sentences.append(f"{', '.join(names[:3])}{more} could not be analysed. {reason}")
    return " ".join(sentences)


def _shares(sections: Sequence[Share]) -> Iterator[list[Share]]:
    """Each part takes a share of what is left: large ones waste least, and small ones let workers end together."""
    left = sum(size + 1 for *_, size in sections)
    share: list[Share] = []
    filled = 0
    for section in sections:
        limit = min(max(left * _SHARE, SMALLEST), LARGEST)
        if share and (filled >= limit or section[-1] >= limit):
            yield share
            share, left, filled = [], left - filled, 0
        share.append(section)
        filled += section[-1] + 1
    if share:
        yield share
