"""Going from entry to entry. The address carries the filters and the place in the queue."""

from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from corpus.access import CorpusRequest, View, own_url
from corpus.errors import Refused
from corpus.models import Corpus
from review.decisions import orphans
from review.models import Action
from review.params import read
from review.toasts import announce
from review.triage import queue
from review.triage.serializers import QueueQuery

_DEFAULTS = {"state": "waiting", "scope": "within"}


def address(corpus: Corpus, name: str, *arguments: int, **query: Any) -> str:
    asked = {key: value for key, value in query.items() if value and value != _DEFAULTS.get(key)}
    return reverse(name, args=[corpus.pk, *arguments], query=asked)


def list_url(corpus: Corpus, filters: dict[str, Any]) -> str:
    if filters["scope"] == "across":
        return address(corpus, "across", **filters | {"scope": None})
    return address(corpus, "triage", **filters)


def entry_url(corpus: Corpus, entry: queue.Entry, filters: dict[str, Any]) -> str:
    pair, query = entry.pair, filters | {"at": str(entry.place)}
    if entry.family:
        return address(corpus, "family", pair.a_id, **query)
    return address(corpus, "triage-pair", pair.a_id, pair.b_id, **query)


def walk(request: CorpusRequest, section_id: int) -> dict[str, Any]:
    """The context of triage/entry.html. An entry that was opened from elsewhere leads on to its section's queue."""
    corpus, filters, at = request.corpus, read(QueueQuery, request.GET), request.GET.get("at")
    if not at:
        filters["section"] = section_id
    back = list_url(corpus, filters)
    return {
        "list_url": back,
        "next_url": address(corpus, "triage-next", **filters, at=at) if at else back,
        "in_queue": bool(at),
        "left": queue.pairs_for(request.member, filters).count(),
    }


def shown_again(view: View) -> View:
    """After a refusal the entry is loaded anew, since its preview no longer holds."""

    @wraps(view)
    def deciding(request: CorpusRequest, **arguments: Any) -> HttpResponseBase:
        try:
            return view(request, **arguments)
        except Refused as refusal:
            if not (back := _back(request)):
                raise
            messages.error(request, str(refusal))
            return redirect(back)

    return deciding


def conclude(request: CorpusRequest, action: Action, onward: HttpResponseBase, text: str = "") -> HttpResponseBase:
    """Go on, unless the action left something without a stand-in. Undoing it leads to the form's `back`."""
    announce(request, action, text, _back(request))
    if not orphans.by_action(action):
        return onward
    return redirect(f"{address(request.corpus, 'stranded', action.pk)}?{urlencode({'next': onward['Location']})}")


def _back(request: CorpusRequest) -> str:
    return own_url(request, request.POST.get("back"))
