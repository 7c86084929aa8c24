"""The files that the import and export pages, and their endpoints, hand out."""

import io

from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase

from corpus.exporting import exports
from corpus.formats.writing import WRITERS, template, write_table
from corpus.models import Import, Member, Section
from review.downloads import attachment, named


def allowed_format(member: Member, format: str) -> str:
    """A file may hold more than its exercises, such as a hidden sheet, so only those who may import get it back."""
    if member.can_edit:
        return format
    if format == exports.OWN:
        raise PermissionDenied
    return format or "jsonl"


def export(member: Member, format: str, section: Section | None) -> HttpResponseBase:
    """A large one is sent from the disk."""
    made = exports.export(member.corpus, format, section, with_files=member.can_edit)
    size = made.file.seek(0, io.SEEK_END)
    made.file.seek(0)
    if size > exports.IN_MEMORY:
        return FileResponse(made.file, as_attachment=True, filename=made.name, content_type=made.content_type)
    with made.file:
        return named(made.file.read(), made.name, made.content_type)


def example(format: str) -> HttpResponse:
    if format not in WRITERS:
        raise Http404
    return attachment(template(format), "exercises template", format)


def bad_rows(job: Import) -> HttpResponse:
    files = job.preview["files"] if job.preview else []
    rows = ([file["name"], problem["place"], problem["cause"]] for file in files for problem in file["problems"])
    return attachment(write_table("csv", ["file", "place", "cause"], rows), "bad rows", "csv")
