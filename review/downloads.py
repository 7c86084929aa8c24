"""Exports and templates as responses that a browser saves."""

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from corpus import exporting
from corpus.formats.writing import WRITERS, template, write_table
from corpus.models import Corpus, Import, Section

TABLES = ("csv", "xlsx")


def export(corpus: Corpus, format: str, section: Section | None) -> HttpResponse:
    name = " ".join([corpus.name, section.title if section else "", "" if format in WRITERS else "changes"])
    return attachment(exporting.export(corpus, format, section).data, name, format)


def example(format: str) -> HttpResponse:
    if format not in WRITERS:
        raise Http404
    return attachment(template(format), "exercises template", format)


def bad_rows(job: Import) -> HttpResponse:
    files = job.preview["files"] if job.preview else []
    rows = ([file["name"], problem["place"], problem["cause"]] for file in files for problem in file["problems"])
    return attachment(write_table("csv", ["file", "place", "cause"], rows), "bad rows", "csv")


def attachment(data: bytes, name: str, format: str) -> HttpResponse:
    kind = exporting.FORMATS[format]
    filename = f"{slugify(name, allow_unicode=True)[:120] or 'exercises'}.{kind.extension}"
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(data, content_type=kind.content_type, headers=headers)
