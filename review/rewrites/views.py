from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse

from corpus.access import CorpusRequest, corpus_view, go_back, own_url
from corpus.models import Role
from review.decisions.lookup import exercise_or_404
from review.pagination import page_of
from review.params import read
from review.rewrites import requests
from review.rewrites.serializers import RewriteCommentSerializer, RewritesQuery, TwinQuery
from review.toasts import announce


@corpus_view(get=Role.VIEWER)
def rewrites(request: CorpusRequest) -> HttpResponse:
    query = read(RewritesQuery, request.GET)
    page = page_of(request, requests.listed(request.member, **query))
    return render(request, "rewrites/list.html", {"page": page, **query})


@corpus_view(get=Role.EDITOR, post=Role.EDITOR)
def mark(request: CorpusRequest, exercise_id: int) -> HttpResponseBase:
    corpus = request.corpus
    exercise = exercise_or_404(corpus, exercise_id)
    if request.method == "POST":
        given = read(RewriteCommentSerializer, request.POST)
        announce(request, requests.mark(corpus, request.user, exercise.pk, **given))
        return go_back(request)
    earlier = requests.open_for(exercise).first()
    twin_id = read(TwinQuery, request.GET).get("twin") or (earlier and earlier.twin_id)
    came_from = own_url(request, request.GET.get("next") or request.headers.get("Referer"))
    context = {
        "exercise": exercise,
        "twin": corpus.exercises.filter(pk=twin_id).exclude(pk=exercise.pk).first() if twin_id else None,
        "earlier": earlier,
        "names": corpus.members.order_by("user__username").values_list("user__username", flat=True),
        "next_url": came_from or reverse("rewrites", args=[corpus.pk]),
        "longest": requests.MAX_COMMENT_LENGTH,
    }
    return render(request, "rewrites/form.html", context)


@corpus_view(post=Role.EDITOR)
def withdraw(request: CorpusRequest, exercise_id: int) -> HttpResponseBase:
    announce(request, requests.withdraw(request.corpus, request.user, exercise_or_404(request.corpus, exercise_id)))
    return go_back(request)
