from collections import Counter
from dataclasses import replace

from django.db.models import Avg, F, Sum
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from corpus import carried
from corpus.access import CorpusRequest, corpus_view, go_back
from corpus.models import Exercise, Role
from review import listings
from review.board import board_of
from review.decisions.history import in_force
from review.models import Reordering
from review.pagination import page_of
from review.params import read
from review.reordering import constraints, new_order, order_files, proposals, sections
from review.reordering.api import ApplyOrdersInput, ReorderingInput
from review.toasts import announce


@corpus_view(get=Role.EDITOR, post=Role.EDITOR)
def reorder(request: CorpusRequest) -> HttpResponseBase:
    corpus = request.corpus
    if request.method == "POST":
        given = read(ReorderingInput, request.POST.dict())
        section = given["section"] and get_object_or_404(corpus.sections, pk=given["section"])
        return redirect(proposals.start(corpus, request.user, section, given["gentle"], given["stages"]))
    context = {
        "has_sections": corpus.sections.exists(),
        "columns": list(carried.choices(corpus)),
        "page": page_of(request, sections.most_to_gain_first(corpus, request.GET.get("q", ""))),
        "latest": corpus.reorderings.filter(section=None).order_by("-id").first(),
    }
    return render(request, "reordering/reorder.html", context)


@corpus_view(get=Role.EDITOR)
def section_page(request: CorpusRequest, section_id: int) -> HttpResponse:
    section = get_object_or_404(request.corpus.sections, pk=section_id)
    rules = constraints.of_sections(request.corpus, [section.pk]).get(section.pk)
    context: dict[str, object] = {"section": section, "rules": rules, "columns": list(carried.choices(request.corpus))}
    if board := board_of(section):
        page = page_of(request, range(board.size))
        context |= {"result": board.loaded.result, "page": page, "lines": listings.strip(board, list(page))}
    return render(request, "reordering/section.html", context)


@corpus_view(get=Role.EDITOR)
def proposal(request: CorpusRequest, proposal_id: int, section_id: int | None = None) -> HttpResponse:
    job = _job(request, proposal_id)
    if job.state != Reordering.State.COMPLETE:
        return render(request, "reordering/waiting.html", {"job": job})
    if section_id := section_id or job.section_id:
        return _before_and_after(request, job, section_id)
    standings = new_order.standings(job)
    page = page_of(
        request, order_files.orders_of(job).defer("present", "order").order_by(F("after") - F("before"), "pk")
    )
    figures = {
        name: Sum(name)
        for name in ("close_before", "close_after", "shared_before", "shared_after", "moves", "judged_close")
    }
    context = {
        "job": job,
        "page": page,
        "rows": [(order, standings[order.section_id]) for order in page],
        "was_applied": job.orders.exclude(action=None).exists(),
        "counts": Counter(standings.values()),
        "figures": job.orders.filter(size__gt=1).aggregate(before=Avg("before"), after=Avg("after"), **figures),
    }
    return render(request, "reordering/proposal.html", context)


@corpus_view(post=Role.EDITOR)
def apply(request: CorpusRequest, proposal_id: int) -> HttpResponseBase:
    given = read(ApplyOrdersInput, request.POST.dict())
    announce(request, new_order.apply(_job(request, proposal_id), request.user, given["section"], given["skip_stale"]))
    return go_back(request)


@corpus_view(post=Role.EDITOR)
def discard(request: CorpusRequest, proposal_id: int) -> HttpResponseBase:
    _job(request, proposal_id).delete()
    return redirect("reorder", request.corpus.pk)


@corpus_view(get=Role.EDITOR)
def export(request: CorpusRequest, proposal_id: int, kind: str) -> HttpResponse:
    return order_files.download(_job(request, proposal_id), kind)


def _job(request: CorpusRequest, proposal_id: int) -> Reordering:
    return get_object_or_404(request.corpus.reorderings, pk=proposal_id)


def _before_and_after(request: CorpusRequest, job: Reordering, section_id: int) -> HttpResponse:
    order = get_object_or_404(order_files.orders_of(job), section_id=section_id)
    page = page_of(request, range(order.size))
    context = {"job": job, "figures": order, "section": order.section, "page": page}
    context["standing"] = new_order.standings(job, [section_id])[section_id]
    context["is_undone"] = not in_force([order.action_id])
    if (board := board_of(order.section)) and board.loaded.row_of.keys() >= set(order.order):
        was = {pk: number for number, pk in enumerate(order.present, 1)}
        before, after = (listings.strip(board, list(page), ids) for ids in (order.present, order.order))
        context |= {"before": before, "after": [replace(line, was=was[line.item.id]) for line in after]}
        shown = Exercise.objects.filter(pk__in=[line.item.id for line in before + after], locked=True)
        context["locked"] = set(shown.values_list("pk", flat=True))
    return render(request, "reordering/before_and_after.html", context)
