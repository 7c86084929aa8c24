"""Limits on guessing passwords. The count is in the database, so it holds across processes."""

import logging
from datetime import timedelta

from django.contrib.auth import authenticate
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Attempt
from accounts.names import account_named
from corpus.errors import Refused

log = logging.getLogger(__name__)

MINUTES = 15
# The first is the one that a person meets. The second is higher, so that one stranger cannot lock an account.
PER_NAME_AND_ADDRESS, PER_NAME, PER_ADDRESS = 5, 30, 50


class TooManyAttempts(Refused):
    pass


def check_password(request: HttpRequest, username: str, password: str) -> User | None:
    name = salted_hmac("sign-in", username.casefold(), algorithm="sha256").hexdigest()
    address = request.META.get("REMOTE_ADDR", "")[:64]
    Attempt.objects.filter(created__lt=timezone.now() - timedelta(minutes=MINUTES)).delete()
    # Written before it is counted, so that guesses sent all at once count against each other.
    attempt = Attempt.objects.create(name=name, address=address)
    by_name, by_address = Attempt.objects.filter(name=name), Attempt.objects.filter(address=address)
    by_both = by_name & by_address
    if by_both.count() > PER_NAME_AND_ADDRESS or by_name.count() > PER_NAME or by_address.count() > PER_ADDRESS:
        attempt.delete()
        log.warning("Too many wrong passwords from %s", address)
        raise TooManyAttempts(f"Too many wrong passwords. Try again in {MINUTES} minutes.")
    known = account_named(username)
    if user := authenticate(request, username=known.username if known else username, password=password):
        by_both.delete()
    return user
