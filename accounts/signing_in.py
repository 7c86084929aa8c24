"""Signing in, by password or by link, and out."""

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_GET

from accounts import links

# In the session: until when a person who came by a link may set a password without knowing the old one.
CAME_BY_LINK = "came_by_link"


@require_GET
def sign_in_link(request: HttpRequest, secret: str) -> HttpResponse:
    if link := links.redeem(secret):
        auth.login(request, link.user)
        return redirect(link.target)
    if request.user.is_authenticated:
        return redirect("/")
    return HttpResponse("This link has been used.", status=410)
