"""Files as responses that a browser saves."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from corpus.exporting.exports import file_stem
from corpus.formats.writing import WRITERS

TABLES = ("csv", "xlsx")


def attachment(data: bytes, name: str, format: str) -> HttpResponse:
    kind = WRITERS[format]
    return named(data, f"{file_stem(name)}.{kind.extension}", kind.content_type)


def named(data: bytes, filename: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(data, content_type=content_type, headers=headers)
