"""What every page that retires exercises does after the key press."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from corpus.access import CorpusRequest, View, own_url
from corpus.errors import Refused
from review.models import Action
from review.toasts import announce


def shown_again(view: View) -> View:
    """After a refusal the form's `back` page is loaded anew, since its preview no longer holds."""

    @wraps(view)
    def deciding(request: CorpusRequest, **arguments: Any) -> HttpResponseBase:
        try:
            return view(request, **arguments)
        except Refused as refusal:
            if not (back := _back(request)):
                raise
            messages.error(request, str(refusal))
            return redirect(back)

    return deciding


def conclude(request: CorpusRequest, action: Action, onward: HttpResponseBase, text: str = "") -> HttpResponseBase:
    """Go on, unless the action left something without a stand-in. Undoing it leads to the form's `back`."""
    announce(request, action, text, _back(request))
    if not action.warning:
        return onward
    return redirect(reverse("stranded", args=[request.corpus.pk, action.pk], query={"next": onward["Location"]}))


def _back(request: CorpusRequest) -> str:
    return own_url(request, request.POST.get("back"))
