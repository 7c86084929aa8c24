"""A section's page, one view for each of its tabs."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from corpus.access import CorpusRequest, View, corpus_view
from corpus.models import Role
from review import listings, scale
from review.analysis import heatmap, tree
from review.board import Board, board_of
from review.decisions.lookup import with_texts
from review.pagination import page_of

Context = dict[str, Any]


def section_tab(template: str) -> Callable[[Callable[[CorpusRequest, Board], Context]], View]:
    """Loads the section and its result. The tab is asked for its part only where there are pairs to show."""

    def decorate(tab: Callable[[CorpusRequest, Board], Context]) -> View:
        @corpus_view(get=Role.VIEWER)
        @wraps(tab)
        def view(request: CorpusRequest, section_id: int) -> HttpResponse:
            section = get_object_or_404(request.corpus.sections, pk=section_id)
            board = board_of(section, request.member.is_blind)
            context: Context = {"section": section, "board": board, "as_table": "table" in request.GET}
            if board and board.is_active.sum() > 1:
                context |= {"has_pairs": True} | tab(request, board)
            return render(request, template, context)

        return view

    return decorate


def _number(request: CorpusRequest, name: str) -> int | None:
    given = request.GET.get(name, "")
    return int(given) if given.removeprefix("-").isdecimal() and len(given) < 12 else None


@section_tab("analysis/heatmap.html")
def heatmap_tab(request: CorpusRequest, board: Board) -> Context:
    top, left = _number(request, "top"), _number(request, "left")
    corner = None if top is None or left is None else (top, left)
    clustered = request.GET.get("order") == "cluster"
    chart = heatmap.chart(board, clustered, corner, whole="table" not in request.GET)
    context = {"chart": chart, "clustered": clustered, "is_window": corner is not None}
    if "table" in request.GET:
        lines = zip(chart["rows"], chart["scores"], strict=True)
        columns = [column["id"] for column in chart["columns"]]
        context["lines"] = [(row, list(zip(columns, scores, strict=True))) for row, scores in lines]
    else:
        closest = with_texts(listings.closest_pairs(board)[:1])
        context |= {"closest": closest, "palette": scale.PALETTE, "window": heatmap.WINDOW}
    return context


@section_tab("analysis/tree.html")
def tree_tab(request: CorpusRequest, board: Board) -> Context:
    if "table" not in request.GET:
        return {"chart": tree.chart(board, _number(request, "branch"))}
    families = board.loaded.result.families.select_related("centre__revision").defer("members")
    return {"page": page_of(request, families.order_by("-size", "-mean", "id"))}


@section_tab("analysis/strip.html")
def strip_tab(request: CorpusRequest, board: Board) -> Context:
    page = page_of(request, board.active(np.arange(board.size)), 100)
    return {"page": page, "lines": listings.strip(board, list(page))}


@section_tab("analysis/closest.html")
def pairs_tab(request: CorpusRequest, board: Board) -> Context:
    page = page_of(request, listings.closest_pairs(board))
    return {"page": page, "pairs": with_texts(page.object_list)}


@section_tab("analysis/nearest.html")
def exercises_tab(request: CorpusRequest, board: Board) -> Context:
    page = page_of(request, listings.by_nearest(board))
    return {"page": page, "lines": listings.nearest(board, np.asarray(page.object_list))}
