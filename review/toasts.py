"""Telling a person what their action did."""

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse

from review.models import Action


def undo_url(action: Action, back: str = "") -> str:
    return reverse("undo", args=[action.corpus_id, action.pk], query={"next": back} if back else None)


def announce(request: HttpRequest, action: Action, text: str = "", back: str = "") -> None:
    """Say on the next page what was done, beside a button that undoes it and leads `back`, if that is given."""
    if not action.pk:
        messages.info(request, "Nothing changed.")
        return
    # A message carries one string besides its text, so the address also tells the button's name.
    messages.success(request, text or action.summary, undo_url(action, back) + ("#redo" if action.is_undoing else ""))
    if action.warning:
        messages.warning(request, action.warning, reverse("stranded", args=[action.corpus_id, action.pk]))
