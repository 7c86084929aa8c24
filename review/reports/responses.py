"""A report as a page to look at, or as a file to save."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from review.reports import document
from review.reports.report import Report


def page(report: Report, back: str) -> HttpResponse:
    return HttpResponse(document.write(report, {"Back to the app": back, "Download this report": "?download"}))


def download(report: Report) -> HttpResponse:
    name = f"{slugify(report.title, allow_unicode=True)[:120]}-report.html".lstrip("-")
    return HttpResponse(document.write(report), headers={"Content-Disposition": content_disposition_header(True, name)})
