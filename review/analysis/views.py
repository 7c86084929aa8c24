"""The overview, and the state of the analysis."""

from django.db.models import Count
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render

from corpus.access import CorpusRequest, corpus_view, go_back
from corpus.models import Role
from review.analysis import overview as sections
from review.models import Consensus
from review.paging import page_of, sort_of
from review.review_progress import due
from review.triage import queue
from similarity.engine.pairs.kinds import Kind
from similarity.runs import queue_run


@corpus_view(get=Role.VIEWER)
def overview(request: CorpusRequest) -> HttpResponse:
    rows = sections.rows(request.corpus)
    sort = sort_of(request, sections.SORTS, sections.WORST_FIRST)
    page = page_of(request, sections.arranged(rows, request.GET.get("q", ""), sort))
    waiting = queue.pairs(request.corpus)
    kinds = dict(
        waiting.filter(kind__in=(Kind.CONFLICT, Kind.EXACT)).values_list("kind").annotate(Count("id")).order_by()
    )
    context = {
        "page": page,
        "sort": sort,
        "rows": sections.with_results(list(page)),
        "sections": len(rows),
        "size": sum(row.size for row in rows),
        "effective_size": round(sum(row.effective_size for row in rows)),
        "worst": max(rows, key=lambda row: row.repetition, default=None),
        "kinds": kinds,
        "waiting": waiting.count(),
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
