"""The overview, its statistics, and the state of the analysis."""

from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render

from corpus.access import CorpusRequest, corpus_view, go_back
from corpus.models import Role
from review.analysis import overview as sections
from review.decisions import queue
from review.next_steps import next_steps
from review.pagination import page_of, sort_of
from similarity.models import FindingSearch
from similarity.runs import queue_run


@corpus_view(get=Role.VIEWER)
def overview(request: CorpusRequest) -> HttpResponse:
    corpus = request.corpus
    entries = queue.entries(corpus, blind=request.member.is_blind)
    context = _sections(request, sections.MOST_FINDINGS_FIRST)
    sections.count_findings(list(context["page"]), queue.in_state(entries, "waiting"))
    tallies = queue.tallies(entries) if FindingSearch.objects.filter(corpus=corpus).exists() else []
    context |= {
        "tallies": tallies,
        "size": corpus.exercises.active().count(),
        "refit_waits": corpus.evidence.filter(stands=True, held__isnull=False).exists(),
        "steps": next_steps(request.member, tallies),
        "progress": sections.progress(corpus),
    }
    return render(request, "analysis/overview.html", context)


@corpus_view(get=Role.VIEWER)
def statistics(request: CorpusRequest) -> HttpResponse:
    return render(request, "analysis/statistics.html", _sections(request, "-mean"))


@corpus_view(get=Role.VIEWER)
def status(request: CorpusRequest) -> HttpResponse:
    return render(request, "analysis/status.html")


@corpus_view(post=Role.EDITOR)
def analyse(request: CorpusRequest) -> HttpResponseBase:
    queue_run(request.corpus, full="full" in request.POST)
    return go_back(request)


def _sections(request: CorpusRequest, default_sort: str) -> dict[str, Any]:
    rows, sort = sections.rows(request.corpus), sort_of(request, sections.SORTS, default_sort)
    waiting = queue.waiting(request.corpus, blind=request.member.is_blind)
    page = page_of(request, sections.arranged(rows, request.GET.get("q", ""), sort, waiting))
    sections.count_exercises(list(page))
    return {"page": page, "sort": sort, "rows": sections.with_results(list(page)), "sections": len(rows)}
