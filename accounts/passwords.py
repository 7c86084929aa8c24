"""Making accounts, and changing their passwords."""

import logging

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from accounts.attempts import TooManyAttempts, check_password
from accounts.names import names_like
from accounts.owner import LOCAL_OWNER
from corpus.errors import Refused

log = logging.getLogger(__name__)

_TAKEN = "This name is taken."


def free_username(name: str) -> str:
    """Names that differ only in case would pass for each other in the history."""
    name = User._meta.get_field("username").clean(User.normalize_username(name), None)
    if name.casefold() == LOCAL_OWNER or names_like(name):
        raise ValidationError(_TAKEN)
    return name


def save_account(user: User) -> User:
    try:
        with transaction.atomic():
            user.save(force_insert=True)
    except IntegrityError:
        raise Refused(_TAKEN) from None
    log.info("Account %d was made.", user.pk)
    return user


def confirm_password(request: HttpRequest, user: User, password: str) -> None:
    try:
        if not check_password(request, user.username, password):
            raise ValidationError("This is not your present password.")
    except TooManyAttempts as refusal:
        raise ValidationError(str(refusal)) from None


def set_password(user: User, password: str) -> None:
    """This also ends the account's other sessions."""
    user.set_password(password)
    user.save(update_fields=["password"])
    log.info("Account %d has a new password.", user.pk)
