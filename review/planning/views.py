"""The plan, a section's brief, and the trend."""

from collections import Counter
from dataclasses import asdict

from django.http import HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from corpus.access import CorpusRequest, corpus_view, go_back
from corpus.errors import Refused
from corpus.models import Role
from review.decisions import orphans
from review.paging import page_of
from review.params import read
from review.planning import briefing, families, files, needs, notes, serializers, thinning, trend
from review.toasts import announce
from similarity.engine.planning.diagnosis import Condition


@corpus_view(get=Role.VIEWER)
def plan(request: CorpusRequest) -> HttpResponse:
    query, everything = read(serializers.PlanQuery, request.GET), needs.of_corpus(request.corpus)
    matching = needs.chosen(everything, **query | {"condition": ""})
    shown = [need for need in matching if query["condition"] in ("", need.diagnosis.condition)]
    counts = Counter(need.diagnosis.condition for need in matching)
    context = {
        **query,
        "page": page_of(request, shown),
        "analysed": len(everything),
        "waiting": request.corpus.sections.count() - len(everything),
        "levels": sorted({need.level for need in everything} - {""}),
        "conditions": [(each.value, counts[each]) for each in Condition],
        "chart": {
            "target": request.corpus.target_size,
            "sections": [
                (need.section_id, need.title, need.size, round(need.effective_size, 1), need.diagnosis.condition)
                for need in shown
            ],
        },
    }
    return render(request, "planning/plan.html", context)


@corpus_view(get=Role.VIEWER)
def plan_file(request: CorpusRequest, kind: str) -> HttpResponse:
    return files.plan(request.corpus, kind, **read(serializers.PlanQuery, request.GET))


@corpus_view(get=Role.VIEWER)
def brief(request: CorpusRequest, section_id: int) -> HttpResponse:
    section = get_object_or_404(request.corpus.sections, pk=section_id)
    context: dict[str, object] = {"section": section}
    if found := briefing.of_section(request.corpus, section):
        withdrawn = families.withdrawn_notes(section, found.families)
        context |= {"brief": found, "markdown": briefing.markdown(found), "withdrawn": withdrawn}
    return render(request, "planning/brief.html", context)


@corpus_view(get=Role.VIEWER)
def brief_markdown(request: CorpusRequest, section_id: int) -> HttpResponse:
    return files.brief(request.corpus, get_object_or_404(request.corpus.sections, pk=section_id))


@corpus_view(get=Role.VIEWER)
def brief_json(request: CorpusRequest, section_id: int) -> HttpResponse:
    found = briefing.required(request.corpus, get_object_or_404(request.corpus.sections, pk=section_id))
    layout = {"indent": 2, "ensure_ascii": False}
    return JsonResponse(serializers.NextBatchSerializer(found).data, json_dumps_params=layout)


@corpus_view(get=Role.VIEWER)
def section_families(request: CorpusRequest, section_id: int) -> HttpResponse:
    section = get_object_or_404(request.corpus.sections, pk=section_id)
    page = page_of(request, families.of_section(section), 25)
    context = {"section": section, "page": page, "families": families.with_examples(list(page))}
    return render(request, "planning/families.html", context)


@corpus_view(post=Role.EDITOR)
def note(request: CorpusRequest, exercise_id: int) -> HttpResponseBase:
    exercise = get_object_or_404(request.corpus.exercises, pk=exercise_id)
    given = read(serializers.NoteInput, request.POST)
    action = notes.write(request.corpus, request.user, exercise, **given)
    announce(request, action, "Saved the note" if given["text"] else "Removed the note")
    return go_back(request)


@corpus_view(get=Role.EDITOR, post=Role.EDITOR)
def keep_varied(request: CorpusRequest, section_id: int) -> HttpResponseBase:
    section = get_object_or_404(request.corpus.sections, pk=section_id)
    if request.method == "POST":
        given = read(serializers.ThinningInput, request.POST)
        proposal = thinning.propose(request.corpus, section, given["count"], given["exactly"])
        action = thinning.apply(request.corpus, request.user, proposal, given["token"])
        announce(request, action)
        onward = reverse("brief", args=[request.corpus.pk, section.pk])
        if orphans.by_action(action):
            onward = reverse("stranded", args=[request.corpus.pk, action.pk], query={"next": onward})
        return redirect(onward)
    distinct = [round(need.effective_size) for need in needs.of_corpus(request.corpus, section.pk)]
    asked = {"count": max([1, *distinct])} | request.GET.dict()
    context: dict[str, object] = {"section": section, "asked": asked}
    try:
        proposal = thinning.propose(request.corpus, section, **read(serializers.ThinningQuery, asked))
    except Refused as refusal:
        return render(request, "planning/keep.html", context | {"refusal": refusal})
    lists = {"going": proposal.going, "held": proposal.held, "staying": proposal.staying}
    show = asked["show"] if asked.get("show") in lists else "going" if proposal.going else "staying"
    context["stranded"] = orphans.by_plan(proposal.plan)
    context |= {"proposal": proposal, "show": show, "page": page_of(request, lists[str(show)])}
    return render(request, "planning/keep.html", context)


@corpus_view(get=Role.VIEWER)
def trend_page(request: CorpusRequest) -> HttpResponse:
    page = page_of(request, trend.runs_of(request.corpus), 100)
    points = trend.points(request.corpus, list(page))
    context = {"page": page, "points": points, "chart": [asdict(point) for point in reversed(points)]}
    return render(request, "planning/trend.html", context)
