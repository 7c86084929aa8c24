"""The members page, and the page that an invitation's link opens."""

from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import members
from accounts.forms import InvitationForm, NewAccountForm, RoleForm
from accounts.models import Invitation
from accounts.retries import shown_once
from corpus.access import CorpusRequest, corpus_view
from corpus.errors import Refused
from corpus.models import Role


@corpus_view(get=Role.VIEWER)
def list_members(request: CorpusRequest) -> HttpResponse:
    return _page(request)


@corpus_view(post=Role.OWNER)
def change_role(request: CorpusRequest, member_id: int) -> HttpResponse:
    member, form = get_object_or_404(request.corpus.members, pk=member_id), RoleForm(request.POST)
    if not form.is_valid():
        raise Refused("Choose one of the four roles.")
    members.change_role(member, form.cleaned_data["role"], by=request.member)
    messages.success(request, f"{member.user} now has the {member.get_role_display().lower()} role.")
    return redirect("members", request.corpus.pk)


@corpus_view(post=Role.OWNER)
def remove_member(request: CorpusRequest, member_id: int) -> HttpResponse:
    member = get_object_or_404(request.corpus.members, pk=member_id)
    members.remove(member, by=request.member)
    messages.success(request, f"Removed {member.user}. Their verdicts stay.")
    return redirect("home") if member == request.member else redirect("members", request.corpus.pk)


@corpus_view(post=Role.VIEWER)
def leave(request: CorpusRequest) -> HttpResponse:
    members.remove(request.member, by=request.member)
    messages.success(request, f"You have left “{request.corpus}”.")
    return redirect("home")


@corpus_view(post=Role.OWNER)
def invite(request: CorpusRequest) -> HttpResponse:
    form = InvitationForm(request.POST)
    if not form.is_valid():
        return _page(request, form=form)
    return shown_once(
        _page(request, link=members.link_to(members.invite(request.member, **form.cleaned_data), request))
    )


@corpus_view(post=Role.OWNER)
def withdraw_invitation(request: CorpusRequest, invitation_id: int) -> HttpResponse:
    get_object_or_404(request.corpus.invitations, pk=invitation_id).delete()
    messages.success(request, "The invitation's link no longer works.")
    return redirect("members", request.corpus.pk)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def open_invitation(request: HttpRequest, secret: str) -> HttpResponse:
    """Only a POST uses the invitation up, since chat and mail programs open links to preview them."""
    if not (invitation := members.find_invitation(secret)):
        return render(request, "accounts/invitation.html", {"spent": members.SPENT}, status=410)
    form = NewAccountForm(request.POST if request.method == "POST" and request.user.is_anonymous else None)
    context = {"invitation": invitation, "form": form, "meaning": members.ROLE_MEANINGS[Role(invitation.role)]}
    if isinstance(request.user, User):
        context["is_member"] = members.adds_nothing(invitation, request.user)
    if form.is_valid() or (request.method == "POST" and request.user.is_authenticated):
        try:
            _join(request, invitation, form)
            return _first_page(invitation)
        except Refused as refusal:
            messages.error(request, str(refusal))
    return render(request, "accounts/invitation.html", context)


def _join(request: HttpRequest, invitation: Invitation, form: NewAccountForm) -> None:
    if isinstance(request.user, User):
        members.accept(invitation, request.user)
    else:
        form.user.set_password(form.cleaned_data["password"])
        auth.login(request, members.accept(invitation, form.user).user)


def _first_page(invitation: Invitation) -> HttpResponse:
    """A reviewer comes to label, and the overview would show them scores beforehand."""
    return redirect("label" if invitation.role == Role.REVIEWER else "overview", invitation.corpus_id)


def _page(request: CorpusRequest, **context: Any) -> HttpResponse:
    everyone = list(members.members_of(request.corpus))
    standing = {
        "members": everyone,
        "is_last_owner": [member for member in everyone if member.owns] == [request.member],
        "roles": members.ROLE_MEANINGS.items(),
        "invitations": members.open_invitations().filter(corpus=request.corpus),
        "days": members.INVITATION_DAYS,
        "is_local": not settings.PUBLIC_URL,
        "form": InvitationForm(),
    }
    return render(request, "accounts/members.html", standing | context)
