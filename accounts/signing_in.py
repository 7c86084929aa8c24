"""Signing in, by password or by link, and out."""

import time

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from accounts import attempts, links
from accounts.forms import SignInForm
from corpus.access import own_url

# In the session: when a person came by a link. For a while they may replace a password that they have forgotten.
CAME_BY_LINK = "came_by_link"
RESET_SECONDS = 15 * 60


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request.POST if request.method == "POST" else None)
    if request.user.is_authenticated and not form.is_bound:
        return redirect(_next_page(request))
    status = 200
    if form.is_valid():
        try:
            if user := attempts.check_password(request, **form.cleaned_data):
                auth.login(request, user)
                request.session.clear_expired()
                return redirect(_next_page(request))
            form.add_error(None, "The name or the password is wrong.")
        except attempts.TooManyAttempts as refusal:
            form.add_error(None, str(refusal))
            status = 429
    return render(request, "accounts/sign_in.html", {"form": form, "is_local": not settings.PUBLIC_URL}, status=status)


@never_cache
@require_GET
def sign_in_link(request: HttpRequest, secret: str) -> HttpResponse:
    if link := links.redeem(secret):
        auth.login(request, link.user)
        request.session[CAME_BY_LINK] = time.time()
        return redirect(link.target)
    if request.user.is_authenticated:
        return redirect("home")
    return render(request, "accounts/spent_link.html", status=410)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("sign-in")


def came_by_link(request: HttpRequest) -> bool:
    return time.time() - request.session.get(CAME_BY_LINK, 0) < RESET_SECONDS


def _next_page(request: HttpRequest) -> str:
    return own_url(request, request.GET.get("next")) or "/"
