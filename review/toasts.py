from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse

from review.models import Action


def undo_url(action: Action, back: str = "") -> str:
    return reverse("undo", args=[action.corpus_id, action.pk], query={"next": back} if back else None)


def announce(request: HttpRequest, action: Action, text: str = "", back: str = "") -> None:
    """Say on the next page what was done, beside a button that undoes it and leads `back`, if that is given."""
    if action.pk:
        messages.success(request, text or action.summary, extra_tags=undo_url(action, back))
    else:
        messages.info(request, "Nothing changed.")
