"""The overview, and the state of the analysis."""

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render

from corpus.access import CorpusRequest, corpus_view, go_back
from corpus.models import Exercise, Role
from review.analysis import overview as sections
from review.decisions import queue
from review.models import Consensus
from review.pagination import page_of, sort_of
from review.review_progress import due
from similarity.models import FindingSearch
from similarity.runs import queue_run


@corpus_view(get=Role.VIEWER)
def overview(request: CorpusRequest) -> HttpResponse:
    rows = sections.rows(request.corpus)
    entries = queue.entries(request.corpus, blind=request.member.is_blind)
    waiting = queue.in_state(entries, "waiting")
    sort = sort_of(request, sections.SORTS, sections.MOST_FINDINGS_FIRST)
    page = page_of(request, sections.arranged(rows, request.GET.get("q", ""), sort, waiting))
    sections.count_findings(list(page), waiting)
    is_searched = FindingSearch.objects.filter(corpus=request.corpus).exists()
    context = {
        "page": page,
        "sort": sort,
        "rows": sections.with_results(list(page)),
        "tallies": queue.tallies(entries) if is_searched else [],
        "sections": len(rows),
        "size": Exercise.objects.active().filter(corpus=request.corpus).count(),
        "refit_waits": request.corpus.evidence.filter(stands=True, held__isnull=False).exists(),
        "verdicts": Consensus.objects.filter(corpus=request.corpus).count(),
        "reviewing": due(request.member),
    }
    return render(request, "analysis/overview.html", context)


@corpus_view(get=Role.VIEWER)
def status(request: CorpusRequest) -> HttpResponse:
    return render(request, "analysis/status.html")


@corpus_view(post=Role.EDITOR)
def analyse(request: CorpusRequest) -> HttpResponseBase:
    queue_run(request.corpus, full="full" in request.POST)
    return go_back(request)
