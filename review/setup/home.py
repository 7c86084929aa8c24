"""The first page: a person's corpora, each with its size and what to do next."""

from dataclasses import dataclass

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from corpus.access import CorpusRequest
from corpus.models import Corpus, Exercise, Member
from corpus.wording import counted
from review.decisions import queue
from review.next_steps import next_steps
from similarity.runs import status


class CorpusForm(forms.Form):
    name = forms.CharField(max_length=200)


@dataclass(frozen=True)
class Step:
    """How a corpus stands, and the page where this member can do something about it."""

    state: str
    tone: str = ""
    action: str = ""
    url: str = ""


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
    corpus = member.corpus
    if not exercises:
        return Step("Empty", "", "Import", reverse("import", args=[corpus.pk])) if member.can_edit else Step("Empty")
    analysis = status(corpus)
    if analysis.failure:
        return Step("The analysis failed", "bad", "See why", corpus.get_absolute_url())
    if analysis.pending or analysis.outdated:
        return Step("Being analysed" if analysis.pending else "To be analysed", "accent")
    tallies = queue.tallies(queue.entries(corpus, blind=member.is_blind))
    first = next_steps(member, tallies)[0]
    if waiting := sum(tally.waiting for tally in tallies):
        return Step(f"{counted(waiting, 'finding')} left", "warn", first.title, first.url)
    return Step("No findings left", "good", first.title, first.url)
