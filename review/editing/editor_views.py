"""The editor: adding or rewriting an exercise, and its scores while it is typed."""

from dataclasses import asdict
from typing import Any

from django.http import HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string

from corpus.access import CorpusRequest, corpus_view, go_back, own_url
from corpus.content import Content
from corpus.errors import Refused
from corpus.exercise_types import LABELS, TYPES, ExerciseType
from corpus.models import Role
from review.decisions.lookup import exercise_or_404
from review.editing import drafts, edits, live_score
from review.editing import serializers as shapes
from review.editing.live_score import subjects
from review.params import read
from review.toasts import announce


@corpus_view(get=Role.EDITOR, post=Role.EDITOR)
def add(request: CorpusRequest) -> HttpResponseBase:
    corpus = request.corpus
    if request.method == "POST":
        given = read(shapes.NewExerciseSerializer, _posted(request))
        section = get_object_or_404(corpus.sections, pk=given["section"])
        action, exercise = edits.add(corpus, request.user, section, drafts.revised(drafts.blank(section), given))
        announce(request, action)
        return redirect(f"{request.path}?section={section.pk}" if "another" in request.POST else exercise)
    asked = read(shapes.EditorQuery, request.GET).get("section")
    if not (first := get_object_or_404(corpus.sections, pk=asked) if asked else corpus.sections.first()):
        return render(request, "editing/no_section.html")
    return _editor(request, drafts.new_draft(first), drafts.blank(first), section=first)


@corpus_view(get=Role.EDITOR, post=Role.EDITOR)
def edit(request: CorpusRequest, exercise_id: int) -> HttpResponseBase:
    exercise = exercise_or_404(request.corpus, exercise_id)
    if request.method == "POST":
        # The button that saves over a newer revision names it, and comes after the field.
        given = read(shapes.RewriteSerializer, _posted(request))
        content = drafts.revised(exercise.content, given)
        announce(request, edits.rewrite(request.corpus, request.user, exercise, content, given["revision"]))
        return go_back(request)
    start = read(shapes.EditorQuery, request.GET).get("start")
    revision = get_object_or_404(exercise.revisions, pk=start) if start else exercise.current
    return _editor(
        request, drafts.draft_of(revision.content), revision.content, exercise=exercise, section=exercise.section
    )


@corpus_view(post=Role.EDITOR)
def trial(request: CorpusRequest) -> HttpResponse:
    """A text that cannot be read yet is no error: it is only half typed."""
    posted = _posted(request)
    given = read(shapes.TrialQuery, posted)
    base, exercise, twin = subjects(request.corpus, given)
    context: dict[str, Any] = {"twin": twin}
    answers = None
    try:
        context["content"] = content = drafts.revised(base, given)
        answers = [gap.answer for gap in content.gaps]
        context["trial"] = live_score.try_out(request.corpus, content, exercise, twin, given.get("section"))
    except Refused as refusal:
        context["problem"] = str(refusal)
    newer = exercise.current if exercise and str(exercise.revision_id) != posted.get("revision") else None
    return JsonResponse(
        {
            "html": render_to_string("editing/trial.html", context, request),
            "problem": context.get("problem", ""),
            "answers": answers,
            "defaults": {"language": base.language, "instruction": base.instruction},
            "newer": render_to_string("editing/newer.html", {"revision": newer}) if newer else "",
        }
    )


def _editor(request: CorpusRequest, draft: drafts.Draft, content: Content, **context: Any) -> HttpResponse:
    twin = read(shapes.EditorQuery, request.GET).get("twin")
    home = (context.get("exercise") or context["section"]).get_absolute_url()
    came_from = own_url(request, request.headers.get("Referer"))
    back = came_from if came_from and request.path not in came_from else home
    context |= {
        "draft": draft,
        "language": content.language,
        "kind": TYPES[draft.type],
        "types": TYPES,
        "type_labels": LABELS,
        "definitions": {name: _for_script(kind) for name, kind in TYPES.items()},
        "media": content.media,
        "twin": exercise_or_404(request.corpus, twin) if twin else None,
        "back_url": back,
        "next_url": own_url(request, request.GET.get("next")) or back,
    }
    return render(request, "editing/editor.html", context)


def _for_script(kind: ExerciseType) -> dict[str, Any]:
    return asdict(kind) | {"sentence": kind.sentence.name, "has_written_answer": kind.has_written_answer}


def _posted(request: CorpusRequest) -> dict[str, Any]:
    """The form as the API takes it. The fields that a type lacks are not posted."""
    form, names = request.POST, ("answer", "explanation", "hint")
    given: dict[str, Any] = {name: form.getlist(name) for name in ("answers", "distractors", "tokens") if name in form}
    rows = zip(*(form.getlist(f"gap_{name}") for name in names), strict=False)
    given["remarks"] = [dict(zip(names, row, strict=True)) for row in rows]
    if "pair_left" in form:
        given["pairs"] = list(map(list, zip(form.getlist("pair_left"), form.getlist("pair_right"), strict=False)))
    return form.dict() | given
