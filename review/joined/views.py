from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from corpus.access import CorpusRequest, corpus_view
from corpus.models import Role
from review.joined import listing
from review.joined.serializers import WideFamilyQuery
from review.paging import page_of
from review.params import read


@corpus_view(get=Role.VIEWER)
def families(request: CorpusRequest) -> HttpResponse:
    filters = read(WideFamilyQuery, request.GET)
    page = page_of(request, listing.families(request.corpus, **filters), 15)
    context = {
        "page": page,
        "rows": listing.previews(page),
        "filters": filters,
        "orders": listing.ORDERS,
        "standing": listing.standing(request.corpus),
    }
    return render(request, "joined/families.html", context)


@corpus_view(get=Role.VIEWER)
def family(request: CorpusRequest, exercise_id: int) -> HttpResponse:
    exercise = get_object_or_404(request.corpus.exercises, pk=exercise_id)
    if not (found := listing.around(request.corpus, exercise.pk)):
        if listing.standing(request.corpus).state == "waiting":
            return render(request, "joined/family.html", {"exercise": exercise})
        messages.info(request, "That exercise is not in a family across sections now.")
        return redirect("wide-families", request.corpus.pk)
    page = page_of(request, found.branches.order_by("place"), 20)
    context = {"family": found, "exercise": exercise, "page": page, "branches": listing.shown(page, 10)}
    return render(request, "joined/family.html", context)
