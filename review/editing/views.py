"""The list of exercises with its bulk actions, one exercise's page, and the list of sections."""

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render

from corpus.access import CorpusRequest, corpus_view, go_back
from corpus.errors import Refused
from corpus.exercise_types import LABELS
from corpus.models import Exercise, Role
from corpus.places import places
from review.decisions import locks, lookup, orphans, queue, retirements
from review.decisions.lookup import with_texts
from review.editing import moves, search, sections
from review.editing import serializers as shapes
from review.pagination import page_of
from review.params import read
from review.retirement_pages import conclude
from review.toasts import announce

_SHOWN = 12


@corpus_view(get=Role.VIEWER)
def exercises(request: CorpusRequest) -> HttpResponse:
    filters = read(shapes.ExercisesQuery, request.GET)
    page = page_of(request, search.Ids(request.corpus, **filters))
    ids = list(page)
    found = Exercise.objects.select_related("revision", "section", "kept_instead__revision").in_bulk(ids)
    is_narrowed = filters["q"] or filters["type"] or filters["carried"]
    context = {
        "page": page,
        "rows": list(enumerate((found[pk] for pk in ids if pk in found), page.start_index())),
        "filters": filters,
        "type_labels": LABELS,
        "states": search.STATES,
        # Only then is a row's number its place in the section.
        "is_ordered": "section" in filters and filters["state"] == "active" and not is_narrowed,
    }
    return render(request, "editing/exercises.html", context)


@corpus_view(get=Role.VIEWER)
def exercise(request: CorpusRequest, exercise_id: int) -> HttpResponse:
    related = ("revision", "section", "kept_instead__revision")
    one = get_object_or_404(request.corpus.exercises.select_related(*related), pk=exercise_id)
    pairs = with_texts(search.neighbours(one)[:_SHOWN])
    context = {
        "exercise": one,
        "place": places(one.corpus_id, {one.pk: one.source}).get(one.pk),
        "handed_on": one.rewrite_requests.handed_on(),
        "neighbours": [(pair, pair.b if pair.a_id == one.pk else pair.a) for pair in pairs],
        "findings": queue.having(queue.waiting(request.corpus, blind=request.member.is_blind), [one.pk])[:_SHOWN],
        "has_family": any(pair.family_id for pair in pairs),
        "heir": orphans.heir_of(request.corpus, one),
        "replaces": page_of(request, one.replaces.select_related("revision").order_by("id"), _SHOWN),
        "revisions": search.revisions(one),
        "verdicts": [(v, v.b if v.a_id == one.pk else v.a) for v in search.verdicts_on(request.member, one)],
    }
    return render(request, "editing/exercise.html", context)


@corpus_view(post=Role.EDITOR)
def arrange(request: CorpusRequest, verb: str) -> HttpResponseBase:
    corpus, user = request.corpus, request.user
    if not request.POST.get("exercises"):
        raise Refused("Tick the exercises first.")
    chosen = lookup.required(corpus, read(shapes.SelectionSerializer, request.POST)["exercises"])
    if verb == "move":
        if not request.POST.get("section"):
            raise Refused("Choose the section to move them to.")
        given = read(shapes.MoveSerializer, request.POST)
        section = get_object_or_404(corpus.sections, pk=given["section"])
        action = moves.move(corpus, user, chosen, section, given.get("place"))
    elif verb == "retire":
        return conclude(request, retirements.retire_outright(corpus, user, chosen), go_back(request))
    elif verb == "restore":
        action = retirements.restore(corpus, user, chosen)
    else:
        action = locks.lock(corpus, user, chosen, verb == "lock")
    announce(request, action)
    return go_back(request)


@corpus_view(get=Role.EDITOR, post=Role.EDITOR)
def section_list(request: CorpusRequest) -> HttpResponseBase:
    corpus = request.corpus
    if request.method == "POST":
        announce(request, sections.create(corpus, request.user, **read(shapes.SectionSerializer, request.POST))[0])
        return go_back(request)
    page = page_of(request, sections.listed(corpus, **read(shapes.SectionsQuery, request.GET)))
    places = sections.places(corpus)
    context = {"page": page, "rows": [(places.get(each.pk), each) for each in page], "count": len(places)}
    return render(request, "editing/sections.html", context)


@corpus_view(post=Role.EDITOR)
def change_section(request: CorpusRequest, section_id: int) -> HttpResponseBase:
    section = get_object_or_404(request.corpus.sections, pk=section_id)
    given = read(shapes.SectionSerializer, request.POST, partial=True)
    announce(request, sections.change(request.corpus, request.user, section, **given))
    return go_back(request)
