"""The plan, a section's brief, and the trend."""

import re
from dataclasses import asdict

from django.db.models import Count
from django.http import HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render

from corpus.access import CorpusRequest, corpus_view, go_back
from corpus.errors import Refused
from corpus.models import Role
from review.pagination import page_of
from review.params import read
from review.planning import (
    brief_data,
    brief_text,
    briefs,
    coverage_table,
    families,
    files,
    lessons,
    needs,
    notes,
    serializers,
    thinning,
    trend,
)
from review.retirement_pages import conclude
from review.toasts import announce
from similarity import results
from similarity.engine.planning.diagnosis import Fault
from similarity.engine.planning.syllabus import CLASSES


@corpus_view(get=Role.VIEWER)
def plan(request: CorpusRequest) -> HttpResponse:
    corpus, query = request.corpus, read(serializers.PlanQuery, request.GET)
    everything = needs.of_corpus(corpus)
    counts = needs.fault_counts(needs.chosen(everything, **query | {"fault": ""}))
    levels = dict(corpus.sections.order_by("level").values_list("level").annotate(Count("pk")))
    analysed = everything.count()
    filters = {"": "All", **{each.value: each.in_words for each in Fault}, needs.NO_FAULT: "Healthy"}
    context = {
        **query,
        "page": page_of(request, needs.chosen(everything, **query)),
        "analysed": analysed,
        "waiting": sum(levels.values()) - analysed,
        "levels": list(filter(None, levels)),
        "filters": [
            (name, title, counts[name]) for name, title in filters.items() if counts[name] or name == query["fault"]
        ],
    }
    return render(request, "planning/plan.html", context)


@corpus_view(get=Role.VIEWER)
def plan_file(request: CorpusRequest, kind: str) -> HttpResponse:
    return files.plan(request.corpus, kind, **read(serializers.PlanQuery, request.GET))


@corpus_view(get=Role.VIEWER)
def brief(request: CorpusRequest, section_id: int) -> HttpResponse:
    section = get_object_or_404(request.corpus.sections, pk=section_id)
    context: dict[str, object] = {"section": section}
    if found := briefs.of_section(request.corpus, section, request.member.is_blind):
        context |= {"found": found, "markdown": brief_text.markdown(found)}
    return render(request, "planning/brief.html", context)


@corpus_view(get=Role.VIEWER)
def brief_markdown(request: CorpusRequest, section_id: int) -> HttpResponse:
    return files.brief(request.member, get_object_or_404(request.corpus.sections, pk=section_id))


@corpus_view(get=Role.VIEWER)
def brief_json(request: CorpusRequest, section_id: int) -> HttpResponse:
    section = get_object_or_404(request.corpus.sections, pk=section_id)
    found = briefs.required(request.corpus, section, request.member.is_blind)
    layout = {"indent": 2, "ensure_ascii": False}
    return JsonResponse(brief_data.NextBatchSerializer(found).data, json_dumps_params=layout)


@corpus_view(get=Role.VIEWER)
def coverage(request: CorpusRequest, section_id: int) -> HttpResponse:
    section = get_object_or_404(request.corpus.sections, pk=section_id)
    context: dict[str, object] = {"section": section}
    if loaded := results.load(section):
        lesson, task = lessons.of_result(section, loaded), request.GET.get("task", "")
        table = coverage_table.table_of(lesson.coverage, task)
        context |= {"syllabus": lesson.syllabus, "table": table, "task": task, "classes": CLASSES}
        context |= {"token": lessons.token(section), "forms": ", ".join(form or "-" for form in lesson.syllabus.forms)}
        context["outside"] = len(lesson.contents) - len({use.row for use in lesson.coverage.uses})
        if cell := table.cell(request.GET.get("cell", "")):
            page = page_of(request, cell.rows)
            shown = [briefs.Item(loaded.exercise_ids[row], lesson.contents[row]) for row in page]
            context |= {"chosen": cell, "page": page, "shown": shown}
    return render(request, "planning/coverage.html", context)


@corpus_view(post=Role.EDITOR)
def syllabus(request: CorpusRequest, section_id: int) -> HttpResponseBase:
    section = get_object_or_404(request.corpus.sections, pk=section_id)
    forms = [form for form in re.split("[,、，\n]", request.POST.get("forms", "")) if form.strip()]
    given = read(
        serializers.SyllabusInput, request.POST.dict() | {"forms": forms, "classes": request.POST.getlist("classes")}
    )
    announce(request, lessons.set_syllabus(request.corpus, request.user, section, **given))
    return redirect("coverage", request.corpus.pk, section.pk)


@corpus_view(get=Role.VIEWER)
def section_families(request: CorpusRequest, section_id: int) -> HttpResponse:
    section = get_object_or_404(request.corpus.sections, pk=section_id)
    listed = families.of_section(section)
    page = page_of(request, listed, 25)
    context = {"section": section, "page": page, "families": families.with_examples(list(page))}
    context["withdrawn"] = families.withdrawn_notes(section, listed)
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
        proposal = thinning.propose(request.corpus, section, given.get("count"), given["exactly"])
        action = thinning.apply(request.corpus, request.user, proposal, given["token"])
        return conclude(request, action, redirect("brief", request.corpus.pk, section.pk))
    asked = {name: value for name, value in request.GET.items() if value}
    context: dict[str, object] = {"section": section, "asked": asked}
    try:
        proposal = thinning.propose(request.corpus, section, **read(serializers.ThinningQuery, asked))
    except Refused as refusal:
        return render(request, "planning/keep.html", context | {"refusal": refusal})
    lists = {"going": proposal.going, "held": proposal.held, "staying": proposal.staying}
    show = asked["show"] if asked.get("show") in lists else "going" if proposal.going else "staying"
    context |= {"proposal": proposal, "show": show, "page": page_of(request, lists[str(show)])}
    return render(request, "planning/keep.html", context)


@corpus_view(get=Role.VIEWER)
def trend_page(request: CorpusRequest) -> HttpResponse:
    page = page_of(request, trend.runs_of(request.corpus), 100)
    points = trend.points(request.corpus, list(page))
    context = {"page": page, "points": points, "chart": [asdict(point) for point in reversed(points)]}
    return render(request, "planning/trend.html", context)
