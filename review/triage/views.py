"""The queue's lists, and the pages of the bulk actions."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from corpus.access import CorpusRequest, corpus_view, own_url
from corpus.models import Role
from corpus.wording import counted
from review.decisions import orphans
from review.freshness import freshness
from review.paging import page_of
from review.params import read
from review.triage import copies, queue, walking
from review.triage.serializers import CopiesChoice, CopiesQuery, PlaceQuery, QueueQuery
from similarity.engine.pairs.alignment import marked
from similarity.engine.pairs.kinds import Kind

_MARKED_LENGTH = 200


@corpus_view(get=Role.VIEWER)
def triage(request: CorpusRequest) -> HttpResponse:
    return _list(request, "triage/queue.html", read(QueueQuery, request.GET))


@corpus_view(get=Role.VIEWER)
def across(request: CorpusRequest) -> HttpResponse:
    return _list(request, "triage/across.html", read(QueueQuery, request.GET) | {"scope": "across"})


@corpus_view(get=Role.VIEWER)
def next_entry(request: CorpusRequest) -> HttpResponse:
    corpus, filters = request.corpus, read(QueueQuery, request.GET)
    pairs = queue.pairs_for(request.member, filters)
    for entry in queue.entries(queue.following(pairs, read(PlaceQuery, request.GET)["at"])[:1], filters["state"]):
        return redirect(walking.entry_url(corpus, entry, filters))
    if left := pairs.count():
        messages.info(request, f"That was the end of the queue. You passed over {counted(left, 'entry', 'entries')}.")
    return redirect(walking.list_url(corpus, filters))


@corpus_view(get=Role.EDITOR, post=Role.EDITOR)
@walking.shown_again
def clear_copies(request: CorpusRequest) -> HttpResponseBase:
    corpus = request.corpus
    if request.method == "POST":
        given = read(CopiesChoice, request.POST)
        token = given.pop("token")
        action = copies.clear(corpus, request.user, copies.preview(corpus, **given), token)
        return walking.conclude(
            request, action, redirect(walking.address(corpus, "triage", section=given.get("section")))
        )
    given = read(CopiesQuery, request.GET)
    plan = copies.preview(corpus, **given)
    context = {"plan": plan, "page": page_of(request, copies.groups_of(plan)), "given": given}
    return render(request, "triage/copies.html", context)


@corpus_view(get=Role.EDITOR)
def stranded(request: CorpusRequest, action_id: int) -> HttpResponse:
    action = get_object_or_404(request.corpus.actions, pk=action_id)
    found = orphans.by_action(action)
    context = {
        "page": page_of(request, found),
        "ids": ",".join(str(each.exercise.pk) for each in found),
        "next_url": own_url(request, request.GET.get("next")) or walking.address(request.corpus, "triage"),
    }
    return render(request, "triage/stranded.html", context)


def _list(request: CorpusRequest, template: str, filters: dict[str, Any]) -> HttpResponse:
    corpus = request.corpus
    page = page_of(request, queue.pairs_for(request.member, filters))
    context = {
        "page": page,
        "rows": [_row(request, entry, filters) for entry in queue.entries(page, filters["state"])],
        "filters": filters,
        "is_filtered": any(filters.get(name) for name in ("section", "level", "kind", "score"))
        or filters["state"] != "waiting",
        "start_url": walking.address(corpus, "triage-next", **filters),
        "states": queue.states_for(request.member),
        "scopes": queue.SCOPES,
        "kinds": {kind.value: kind.label for kind in Kind},
    }
    return render(request, template, context | ({} if page else _why_empty(request, filters)))


def _why_empty(request: CorpusRequest, filters: dict[str, Any]) -> dict[str, Any]:
    corpus, status = request.corpus, freshness(request, request.corpus)["status"]
    return {
        "has_exercises": corpus.exercises.exists(),
        "is_unread": status.outdated and not corpus.results.filter(current=True).exists(),
        "is_analysing": status.pending,
        "across": filters["scope"] == "within"
        and queue.pairs_for(request.member, filters | {"scope": "across"}).count(),
    }


def _row(request: CorpusRequest, entry: queue.Entry, filters: dict[str, Any]) -> dict[str, Any]:
    a, b = entry.pair.a.content, entry.pair.b.content
    spans = marked(a, b) if max(len(a.text), len(b.text)) <= _MARKED_LENGTH else (None, None)
    sides = zip((a, b), spans, strict=True)
    return {"entry": entry, "url": walking.entry_url(request.corpus, entry, filters), "sides": list(sides)}
