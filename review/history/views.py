from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render

from corpus.access import CorpusRequest, corpus_view, go_back
from corpus.models import Role
from review.decisions import history as actions
from review.pagination import page_of
from review.toasts import announce


@corpus_view(get=Role.VIEWER)
def history(request: CorpusRequest) -> HttpResponse:
    shown = actions.listed(request.corpus)
    if request.GET.get("who") == "me":
        shown = shown.filter(user=request.user)
    if request.GET.get("verdicts") == "hide":
        shown = shown.exclude(kind="verdict")
    page = page_of(request, shown)
    rows = [(action, actions.may_undo(action, request.member)) for action in page]
    return render(request, "history/history.html", {"page": page, "rows": rows})


@corpus_view(post=Role.REVIEWER)
def undo(request: CorpusRequest, action_id: int) -> HttpResponseBase:
    action = get_object_or_404(request.corpus.actions, pk=action_id)
    announce(request, actions.undo(action, request.member))
    return go_back(request)
