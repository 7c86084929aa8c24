"""A person's own page: their password and their API tokens."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts import passwords
from accounts.forms import PasswordChangeForm, TokenForm
from accounts.models import Token
from accounts.retries import shown_once
from accounts.signing_in import CAME_BY_LINK, came_by_link
from corpus.access import CorpusRequest


@login_required
@require_safe
def account(request: CorpusRequest) -> HttpResponse:
    return _page(request)


@login_required
@require_POST
def change_password(request: CorpusRequest) -> HttpResponse:
    form = _password_form(request, request.POST)
    if not form.is_valid():
        return _page(request, password_form=form)
    passwords.set_password(request.user, form.cleaned_data["password"])
    update_session_auth_hash(request, request.user)
    request.session.pop(CAME_BY_LINK, None)
    messages.success(request, "Your password is set. You are signed out everywhere else.")
    return redirect("account")


@login_required
@require_POST
def make_token(request: CorpusRequest) -> HttpResponse:
    form = TokenForm(request.POST)
    if not form.is_valid():
        return _page(request, token_form=form)
    return shown_once(_page(request, new_token=Token.issue(user=request.user, **form.cleaned_data)))


@login_required
@require_POST
def revoke_token(request: CorpusRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(request.user.tokens, pk=token_id)
    token.delete()
    messages.success(request, f"Revoked the token “{token.name}”.")
    return redirect("account")


def _password_form(request: CorpusRequest, data: Any = None) -> PasswordChangeForm:
    asks_present = request.user.has_usable_password() and not came_by_link(request)
    return PasswordChangeForm(request, request.user, data, asks_present)


def _page(request: CorpusRequest, **context: Any) -> HttpResponse:
    forms = {"password_form": _password_form(request), "token_form": TokenForm()}
    return render(request, "accounts/account.html", forms | {"tokens": request.user.tokens.all()} | context)
