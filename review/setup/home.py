"""The first page: a person's corpora, each with its size and what to do next."""

from dataclasses import dataclass

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from corpus.access import CorpusRequest
from corpus.models import Corpus, Exercise, Member
from review.decisions import queue, settlements
from similarity.runs import status


class CorpusForm(forms.Form):
    name = forms.CharField(max_length=200)


@dataclass(frozen=True)
class Step:
    """How a corpus stands, and the page where this member can do something about it."""

    state: str
    tone: str = ""
    action: str = ""
    url_name: str = ""


@dataclass(frozen=True)
class Row:
    member: Member
    sections: int
    exercises: int
    step: Step


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def home(request: CorpusRequest) -> HttpResponse:
    form = CorpusForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect("import", Corpus.start(form.cleaned_data["name"], request.user.pk).pk)
    members = request.user.memberships.select_related("corpus").order_by("-corpus__changed")
    return render(request, "accounts/home.html", {"form": form, "rows": [_row(member) for member in members]})


def _row(member: Member) -> Row:
    exercises = Exercise.objects.active().filter(corpus=member.corpus).count()
    return Row(member, member.corpus.sections.count(), exercises, _next_step(member, exercises))


def _next_step(member: Member, exercises: int) -> Step:
    if not exercises:
        return Step("Empty", "", "Import", "import") if member.can_edit else Step("Empty")
    analysis = status(member.corpus)
    if analysis.failure:
        return Step("The analysis failed", "bad", "See why", "overview")
    if analysis.pending or analysis.outdated:
        return Step("Being analysed" if analysis.pending else "To be analysed", "accent")
    if waiting := queue.waiting(member.corpus, blind=member.is_blind).count():
        labels = member.can_review and not member.can_edit
        return Step(f"{waiting:,} to triage", "warn", *(("Label pairs", "label") if labels else ("Triage", "triage")))
    if member.can_review and (unsettled := settlements.unsettled(member).count()):
        return Step(f"{unsettled:,} to settle", "warn", "Settle", "settle")
    return Step("Nothing waiting", "good", "What to write", "planning")
