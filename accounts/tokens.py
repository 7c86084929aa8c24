"""Signing an API request with a token."""

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils import timezone
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.models import Token, digest


def token_of(request: HttpRequest) -> Token | None:
    secret = request.headers.get("Authorization", "").rpartition(" ")[2]
    return Token.objects.select_related("user").filter(digest=digest(secret), user__is_active=True).first()


def sends_token(request: HttpRequest) -> bool:
    """Other schemes, such as a proxy's Basic, are not ours to judge."""
    return request.headers.get("Authorization", "").lower().startswith(("bearer ", "token "))


class TokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        if not sends_token(request):
            return None
        if not (token := token_of(request)):
            raise AuthenticationFailed("This token is not valid, or has been revoked.")
        # By the day, so that reading does not mean writing.
        if token.last_used != (today := timezone.localdate()):
            Token.objects.filter(pk=token.pk).update(last_used=today)
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
