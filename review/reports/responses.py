"""A report as a page to look at, or as a file to save."""

from django.http import HttpResponse
from django.utils.text import slugify

from review import downloads
from review.reports import document
from review.reports.report import Report


def page(report: Report, back: str) -> HttpResponse:
    return HttpResponse(document.write(report, {"Back to the app": back, "Download this report": "?download"}))


def download(report: Report) -> HttpResponse:
    name = f"{slugify(report.title, allow_unicode=True)[:120]}-report.html".lstrip("-")
    return downloads.named(document.write(report), name, "text/html; charset=utf-8")
