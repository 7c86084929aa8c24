"""The account of whoever can run commands on this machine."""

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User

LOCAL_OWNER = "local-owner"


def local_owner() -> User:
    """It starts with no password, and signs in by a link that a command prints."""
    return User.objects.get_or_create(username=LOCAL_OWNER, defaults={"password": make_password(None)})[0]
