"""A large export is made by a job, which shows its progress, and is downloaded afterwards."""

from dataclasses import asdict
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header

from corpus import jobs
from corpus.exporting.exports import export
from corpus.models import Corpus, ExportPiece, Member, PreparedExport, Section
from review.transfer import responses
from review.transfer.reports import version_of
from review.transfer.uploads import PIECE_BYTES


def prepare(corpus: Corpus, user: Any, format: str, section: Section | None) -> PreparedExport:
    """In place of the person's last one, which stops if it is under way. Outdated ones go too."""
    version = version_of(corpus)
    with transaction.atomic():
        earlier = PreparedExport.objects.filter(corpus=corpus)
        (earlier.filter(user=user) | earlier.exclude(version=version)).delete()
        asked = {"format": format, "section_id": section.pk if section else None, "version": version}
        jobs.enqueue(job := PreparedExport.objects.create(corpus=corpus, user=user, **asked))
    return job


def prepared(corpus: Corpus, user: Any, format: str, section: Section | None) -> QuerySet[PreparedExport]:
    own = PreparedExport.objects.filter(corpus=corpus, user=user, version=version_of(corpus))
    return own.filter(format=format, section_id=section.pk if section else None)


def perform(job: PreparedExport) -> None:
    job.pieces.all().delete()
    jobs.report(job, "Writing the file")
    section = Section.everything.get(pk=job.section_id) if job.section_id else None
    with_files = any(member.can_edit for member in job.corpus.members.filter(user=job.user))
    made = export(job.corpus, job.format, section, partial(jobs.report, job, "Writing the file"), with_files)
    with made.file:
        while piece := made.file.read(PIECE_BYTES):
            with jobs.publishing(job):
                ExportPiece.objects.create(job=job, data=piece)
    jobs.hold(job, name=made.name, content_type=made.content_type, losses=list(map(asdict, made.losses)))


def download(member: Member, format: str, section: Section | None) -> HttpResponseBase:
    """The prepared file or, where there is none, one that is made on the spot."""
    job = prepared(member.corpus, member.user, format, section).filter(state=PreparedExport.State.COMPLETE).first()
    if job is None:
        return responses.export(member, format, section)
    pieces = (bytes(job.pieces.get(pk=pk).data) for pk in list(job.pieces.order_by("pk").values_list("pk", flat=True)))
    headers = {"Content-Disposition": content_disposition_header(True, job.name)}
    return StreamingHttpResponse(pieces, content_type=job.content_type, headers=headers)
