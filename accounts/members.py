"""Who is in a corpus, and how they get in. A corpus always keeps an owner."""

import logging
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from accounts.models import Invitation, digest
from accounts.passwords import save_account
from corpus.access import membership
from corpus.errors import Refused
from corpus.models import Corpus, Member, Role

log = logging.getLogger(__name__)

INVITATION_DAYS = 7
SPENT = "This invitation has expired, was withdrawn or has been used. Ask an owner of the corpus for a new one."
ROLE_MEANINGS = {
    Role.VIEWER: "Can see everything, and export the exercises.",
    Role.REVIEWER: "Can see the corpus, and give verdicts on pairs.",
    Role.EDITOR: "Can review, and import, edit, retire and reorder exercises.",
    Role.OWNER: "Can edit, manage members and settings, and delete the corpus.",
}


def members_of(corpus: Corpus) -> QuerySet[Member]:
    return corpus.members.select_related("user").order_by("-role", "user__username")


def change_role(member: Member, role: Role, by: Member) -> None:
    with transaction.atomic():
        _lock_as(by, Role.OWNER)
        if role < Role.OWNER:
            _give_up_owning(member)
        Member.objects.filter(pk=member.pk).update(role=role)
    member.role = role
    log.info("Account %d made account %d %s of corpus %d.", by.user_id, member.user_id, role.name, member.corpus_id)


def remove(member: Member, by: Member) -> None:
    """Anyone may leave. Their verdicts and history stay."""
    with transaction.atomic():
        _lock_as(by, Role.VIEWER if member == by else Role.OWNER)
        _give_up_owning(member)
        Member.objects.filter(pk=member.pk).delete()
    log.info("Account %d removed account %d from corpus %d.", by.user_id, member.user_id, member.corpus_id)


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires__gt=timezone.now()).select_related("corpus", "author")


def find_invitation(secret: str) -> Invitation | None:
    return open_invitations().filter(digest=digest(secret)).first()


def invite(by: Member, role: Role, note: str = "") -> Invitation:
    now = timezone.now()
    with transaction.atomic():
        _lock_as(by, Role.OWNER)
        by.corpus.invitations.filter(expires__lt=now).delete()
        expires = now + timedelta(days=INVITATION_DAYS)
        return Invitation.issue(corpus=by.corpus, role=role, note=note, author=by.user, expires=expires)


def link_to(invitation: Invitation, request: HttpRequest) -> str:
    path = reverse("invitation", args=[invitation.secret])
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def adds_nothing(invitation: Invitation, user: User) -> bool:
    return invitation.corpus.members.filter(user_id=user.pk, role__gte=invitation.role).exists()


def accept(invitation: Invitation, user: User) -> Member:
    """An unsaved user is made only if the invitation still stands. It never lowers a role."""
    with transaction.atomic():
        invitation.corpus.lock()
        if user.pk and adds_nothing(invitation, user):
            raise Refused("You are in this corpus already, so the invitation is left for someone else.")
        if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            raise Refused(SPENT)
        if not user.pk:
            save_account(user)
        member, _ = invitation.corpus.members.update_or_create(user=user, defaults={"role": invitation.role})
    log.info("Account %d joined corpus %d as %s.", user.pk, member.corpus_id, Role(member.role).name)
    return member


def _lock_as(member: Member, role: Role) -> None:
    """The role is checked again under the lock, since another owner may just have taken it away."""
    member.corpus.lock()
    membership(member.user, member.corpus_id, role)


def _give_up_owning(member: Member) -> None:
    if not member.corpus.members.filter(role=Role.OWNER).exclude(pk=member.pk).exists():
        raise Refused("A corpus needs an owner. Make someone else an owner first.")
    # Otherwise a former owner could let themselves back in.
    member.corpus.invitations.filter(author_id=member.user_id).delete()
