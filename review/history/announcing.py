from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse

from review.models import Action


def undo_url(action: Action) -> str:
    return reverse("undo", args=[action.corpus_id, action.pk])


def announce(request: HttpRequest, action: Action, text: str = "") -> None:
    """Say on the next page what was done, beside a button that undoes it."""
    if action.pk:
        messages.success(request, text or action.summary, extra_tags=undo_url(action))
    else:
        messages.info(request, "Nothing changed.")
