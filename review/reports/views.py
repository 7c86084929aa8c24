from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from corpus.access import CorpusRequest, corpus_view
from corpus.bulk import collector_paused
from corpus.models import Role
from review.reports import corpus_report, delivery_report, responses
from review.reports.report import Report


@corpus_view(get=Role.VIEWER)
def share(request: CorpusRequest) -> HttpResponse:
    return render(request, "reports/share.html")


@corpus_view(get=Role.VIEWER)
@collector_paused()
def report(request: CorpusRequest, section_id: int | None = None) -> HttpResponse:
    section = None if section_id is None else get_object_or_404(request.corpus.sections, pk=section_id)
    made = corpus_report.report_of(request.corpus, section, request.member.is_blind)
    return _respond(request, made, (section or request.corpus).get_absolute_url())


@corpus_view(get=Role.EDITOR)
def delivery(request: CorpusRequest, batch_id: int) -> HttpResponse:
    batch = get_object_or_404(request.corpus.batches, pk=batch_id)
    return _respond(request, delivery_report.report_of(batch), batch.get_absolute_url())


def _respond(request: CorpusRequest, made: Report, back: str) -> HttpResponse:
    return responses.download(made) if "download" in request.GET else responses.page(made, back)
