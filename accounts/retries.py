"""A write with an Idempotency-Key counts once, however often it is sent, by a page's script or through the API."""

import hashlib
import time
from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone

from accounts.models import Receipt, digest
from accounts.tokens import sends_token, token_of
from corpus.access import problem

Respond = Callable[[HttpRequest], HttpResponseBase]
R = TypeVar("R", bound=HttpResponseBase)

KEPT = timedelta(days=1)
# How long after a request began its retries still wait for its answer.
PATIENCE = timedelta(seconds=35)


def count_once(respond: Respond) -> Respond:
    def counted(request: HttpRequest) -> HttpResponseBase:
        key = request.headers.get("Idempotency-Key")
        if not key or request.method in ("GET", "HEAD", "OPTIONS") or not (user_id := _sender(request)):
            return respond(request)
        claim = Receipt(key=digest(f"{user_id} {key}"), request=_fingerprint(request))
        while not _stake(claim):
            if answer := _earlier_answer(request, claim):
                return answer
        response = respond(request)
        _settle(claim, request, response)
        return response

    return counted


def shown_once(response: R) -> R:
    """Mark an answer that holds a secret, so that no cache and no receipt keeps it."""
    response["Cache-Control"] = "no-store"
    response.holds_secret = True  # type: ignore[attr-defined]
    return response


def _sender(request: HttpRequest) -> int | None:
    if sends_token(request):
        return token.user_id if (token := token_of(request)) else None
    return request.user.pk


def _fingerprint(request: HttpRequest) -> str:
    if request.content_type == "multipart/form-data":
        # The boundary differs from one sending to the next.
        files = [(file.name, file.size) for _, files in request.FILES.lists() for file in files]
        body = repr((sorted(request.POST.lists()), files)).encode()
    else:
        body = request.body
    return hashlib.sha256(f"{request.method} {request.get_full_path()} ".encode() + body).hexdigest()


def _stake(claim: Receipt) -> bool:
    claim.created = timezone.now()
    try:
        with transaction.atomic():
            claim.save(force_insert=True)
    except IntegrityError:
        return False
    if claim.pk % 100 == 0:
        Receipt.objects.filter(created__lt=claim.created - KEPT).delete()
    return True


def _earlier_answer(request: HttpRequest, claim: Receipt) -> HttpResponseBase | None:
    """None if the earlier request was refused in the end, and so left the key free."""
    while earlier := Receipt.objects.filter(key=claim.key).first():
        if earlier.request != claim.request:
            return problem(request, 422, "This Idempotency-Key was used for another request", "Send a new one.")
        if earlier.status:
            headers = earlier.headers | {"Idempotent-Replayed": "true"}
            return HttpResponse(bytes(earlier.body), status=earlier.status, headers=headers)
        if timezone.now() > earlier.created + PATIENCE:
            advice = "It is still under way, or was cut short. Look whether it was saved before you do it anew."
            return problem(request, 409, "This was sent before", advice)
        time.sleep(0.05)
    return None


def _settle(claim: Receipt, request: HttpRequest, response: HttpResponseBase) -> None:
    receipt = Receipt.objects.filter(pk=claim.pk)
    # A refusal changed nothing and a download is no write. After a 500 nobody knows, so that one is kept.
    if not isinstance(response, HttpResponse) or (response.status_code >= 400 and response.status_code != 500):
        receipt.delete()
        return
    if getattr(response, "holds_secret", False):
        response = problem(
            request, 409, "This was made already", "Its secret is shown once. Revoke it and make another."
        )
    corpus_id = request.resolver_match.kwargs.get("corpus_id") if request.resolver_match else None
    receipt.update(status=response.status_code, headers=dict(response.items()), body=response.content, corpus=corpus_id)
