from django.http import HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.vary import vary_on_headers

from corpus.access import CorpusRequest, corpus_view, is_fetch
from corpus.models import Role
from review.decisions import verdicts
from review.decisions.lookup import pair_or_404
from review.pair_panel import panel
from review.params import read
from review.serializers import JudgementSerializer


@corpus_view(get=Role.VIEWER)
@vary_on_headers("X-Requested-With")
def pair(request: CorpusRequest, a_id: int, b_id: int) -> HttpResponse:
    a, b = pair_or_404(request.corpus, a_id, b_id)
    template = "pairs/panel.html" if is_fetch(request) else "pairs/pair.html"
    return render(request, template, panel(request.member, a, b))


@corpus_view(post=Role.REVIEWER)
def judge(request: CorpusRequest, a_id: int, b_id: int) -> HttpResponseBase:
    a, b = pair_or_404(request.corpus, a_id, b_id)
    given = read(JudgementSerializer, request.POST)
    seen = tuple(given.pop("seen", ()))
    action = verdicts.judge(request.corpus, request.user, verdicts.Judgement(a, b, **given), seen)
    if not is_fetch(request):
        return redirect("pair", request.corpus.pk, a.pk, b.pk)
    context = panel(request.member, a, b) | {"saved": action}
    return JsonResponse({"html": render_to_string("pairs/panel.html", context, request)})
