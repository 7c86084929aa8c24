"""Links that sign a person in, once."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone

from accounts.models import SignInLink, digest

LIFETIME = timedelta(hours=12)
DEFAULT_PORT = 8000


def site_url(port: int = DEFAULT_PORT) -> str:
    return settings.PUBLIC_URL or f"http://127.0.0.1:{port}"


def sign_in_path(user: User, target: str = "/") -> str:
    SignInLink.objects.filter(expires__lt=timezone.now()).delete()
    link = SignInLink.issue(user=user, target=target, expires=timezone.now() + LIFETIME)
    return reverse("sign-in-link", args=[link.secret])


def redeem(secret: str) -> SignInLink | None:
    """Of several requests at once, only the one that deletes the row gets it."""
    valid = SignInLink.objects.filter(digest=digest(secret), expires__gt=timezone.now(), user__is_active=True)
    link = valid.select_related("user").first()
    return link if link and SignInLink.objects.filter(pk=link.pk).delete()[0] else None
