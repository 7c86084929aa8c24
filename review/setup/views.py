"""The settings page."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from corpus import carried
from corpus.access import CorpusRequest, corpus_view
from corpus.errors import Refused
from corpus.models import Role
from review.params import MAX_TARGET_SIZE
from review.setup.corpus_settings import bits_of, configure, names_of
from review.setup.deletion import delete_corpus
from review.toasts import announce

_DIFFERENCES = {
    "answer": "Answer (dem / den)",
    "negation": "Negation (nicht, never)",
    "number": "Number (child / children, 12 / 30)",
    "person": "Person (I / she)",
    "tense": "Tense (goes / went)",
    "name": "Names (Berlin / Wien)",
    "date": "Dates (Monday / Friday)",
}


class SettingsForm(forms.Form):
    name = forms.CharField(max_length=200)
    target_size = forms.IntegerField(
        label="Default target size",
        min_value=1,
        max_value=MAX_TARGET_SIZE,
        help_text="How many different exercises a section should have, unless it sets its own number.",
    )
    protected = forms.MultipleChoiceField(
        label="Differences that make a contrast",
        choices=_DIFFERENCES,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    protected_columns = forms.MultipleChoiceField(
        label="Protected columns", widget=forms.CheckboxSelectMultiple, required=False
    )
    overlap = forms.IntegerField(
        label="Pairs judged twice, in per cent",
        min_value=0,
        max_value=100,
        help_text="The share of pairs that two reviewers both get. Their agreement is measured on these.",
    )
    blind = forms.BooleanField(
        label="Blind judging",
        required=False,
        help_text="A reviewer sees the score and other people's verdicts only after giving their own.",
    )

    def offer_columns(self, names: list[str]) -> None:
        self.fields["protected_columns"].choices = {name: name for name in names}  # type: ignore[attr-defined]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The page sends back what it showed, so that an older tab saves only what was changed in it.
        for field in self.fields.values():
            field.show_hidden_initial = True

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}

    def clean_protected(self) -> int:
        return bits_of(self.cleaned_data["protected"])


@corpus_view(get=Role.OWNER, post=Role.OWNER)
def settings(request: CorpusRequest) -> HttpResponse:
    corpus = request.corpus
    present = {name: getattr(corpus, name) for name in SettingsForm.base_fields}
    present["protected"] = names_of(corpus.protected)
    form = SettingsForm(request.POST if request.method == "POST" else None, initial=present)
    form.offer_columns([*carried.columns(corpus), *corpus.protected_columns])
    if form.is_valid():
        announce(request, configure(request.member, **form.changes))
        return redirect("settings", corpus.pk)
    losses = {"exercises": corpus.exercises.count(), "verdicts": corpus.verdicts.filter(withdrawn=False).count()}
    return render(request, "accounts/settings.html", {"form": form} | losses)


@corpus_view(post=Role.OWNER)
def delete(request: CorpusRequest) -> HttpResponse:
    if request.POST.get("name", "").split() != request.corpus.name.split():
        raise Refused("Type the corpus's name exactly to delete it.")
    delete_corpus(request.corpus)
    messages.success(request, f"Deleted “{request.corpus}”.")
    return redirect("home")
