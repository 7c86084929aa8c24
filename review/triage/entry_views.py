"""The screens on which one family or one pair is decided."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from corpus.access import CorpusRequest, corpus_view, go_back
from corpus.models import Role
from review import pair_panel
from review.decisions import guards, keeps, lookup, orphans
from review.decisions.holds import Hold
from review.decisions.lookup import pair_or_404
from review.params import read
from review.triage import families, lines, lone_pairs, walking
from review.triage.serializers import FamilyChoice, FamilyQuery, KeepChoice, PairChoice

# Up to this many members are named in the address, so that an undo can show them before they are analysed again.
_NAMED_MEMBERS = 150


@corpus_view(get=Role.VIEWER)
def family(request: CorpusRequest, exercise_id: int) -> HttpResponse:
    corpus, given = request.corpus, read(FamilyQuery, request.GET)
    exercise = get_object_or_404(corpus.exercises.select_related("section"), pk=exercise_id)
    context = walking.walk(request, exercise.section_id) | {"exercise": exercise, "given": given}
    try:
        resolution, more = families.as_asked(request.member, exercise, given)
    except families.TooFew:
        return render(request, "triage/family.html", context)
    found = resolution.members
    ids = ",".join(str(one.pk) for one in found)
    query = request.GET.copy()
    if len(found) <= _NAMED_MEMBERS and not more:
        query["members"] = ids
    shown = lines.lines(corpus, resolution)
    context |= {
        "family": resolution,
        "plan": resolution.plan,
        "lines": shown,
        "layout": lines.layout([text.exercise.content for text in resolution.texts]),
        "stranded": orphans.by_plan(resolution.plan),
        "spans_sections": len({one.section_id for one in found}) > 1,
        "was_kept": Hold.KEPT in {text.hold for text in resolution.texts} | dict(resolution.plan.holds).keys(),
        "keepers": [line for line in shown if line.text.reason],
        "more": more,
        "ids": ids,
        "back_url": f"{request.path}?{query.urlencode(safe=',')}",
    }
    return render(request, "triage/family.html", context)


@corpus_view(post=Role.EDITOR)
@walking.shown_again
def resolve(request: CorpusRequest, exercise_id: int) -> HttpResponseBase:
    corpus, given = request.corpus, read(FamilyChoice, request.POST)
    exercise = get_object_or_404(corpus.exercises, pk=exercise_id)
    resolution, _ = families.as_asked(request.member, exercise, given)
    action = families.resolve(corpus, request.user, resolution, given["token"])
    return walking.conclude(request, action, go_back(request))


@corpus_view(post=Role.EDITOR)
@walking.shown_again
def keep_all(request: CorpusRequest) -> HttpResponseBase:
    given = read(KeepChoice, request.POST)
    exercises = lookup.required(request.corpus, given["members"])
    action = keeps.keep_all(request.corpus, request.user, exercises, given.get("token"))
    return walking.conclude(request, action, go_back(request))


@corpus_view(get=Role.VIEWER)
def pair(request: CorpusRequest, a_id: int, b_id: int) -> HttpResponse:
    a, b = pair_or_404(request.corpus, a_id, b_id)
    context = walking.walk(request, a.section_id) | pair_panel.panel(request.member, a, b)
    context |= {"back_url": request.get_full_path(), "ids": f"{a.pk},{b.pk}", "token": guards.texts_token([a, b])}
    if a.is_active and b.is_active:
        context["options"] = lone_pairs.options(request.corpus, a, b, request.member.is_blind)
    return render(request, "triage/pair.html", context)


@corpus_view(post=Role.EDITOR)
@walking.shown_again
def decide(request: CorpusRequest, a_id: int, b_id: int) -> HttpResponseBase:
    a, b = pair_or_404(request.corpus, a_id, b_id)
    action, plan = lone_pairs.decide(request.corpus, request.user, a, b, **read(PairChoice, request.POST))
    lost = ", ".join(f"“{answer or '∅'}”" for answers in plan.lost.values() for answer in answers)
    text = f"{action.summary}. Its section no longer asks for {lost}." if lost else ""
    # The pair dialog stays closed afterwards: it would cover the button that undoes this.
    onward = urlsplit(go_back(request)["Location"])
    query = urlencode([(key, value) for key, value in parse_qsl(onward.query) if key != "pair"])
    return walking.conclude(request, action, redirect(onward._replace(query=query).geturl()), text)
