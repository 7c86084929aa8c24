"""Tokens, links and invitations, of which only a hash is kept, and the short memory of attempts and writes."""

import hashlib
import secrets
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from corpus.models import Corpus, Role


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


class Secret(models.Model):
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)

    # Known only to the instance that `issue` returns.
    secret: str

    class Meta:
        abstract = True

    @classmethod
    def issue(cls, **fields: Any) -> Self:
        """The prefix lets the logs, and scanners for leaked secrets, recognise one."""
        secret = f"dg_{secrets.token_hex(20)}"
        row = cls._default_manager.create(digest=digest(secret), **fields)
        row.secret = secret
        return row


class Token(Secret):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    last_used = models.DateField(null=True)

    class Meta:
        ordering = ["-id"]


class SignInLink(Secret):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # The page that it leads to.
    target = models.CharField(max_length=200)
    expires = models.DateTimeField()


class Invitation(Secret):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role)
    note = models.CharField(max_length=100, blank=True, help_text="Whom it is for. Only owners see this.")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires = models.DateTimeField()

    class Meta:
        ordering = ["-id"]


class Attempt(models.Model):
    """A password that was tried and has not turned out right. The name is hashed: people type passwords there."""

    name = models.CharField(max_length=64, db_index=True)
    address = models.CharField(max_length=64, db_index=True)
    created = models.DateTimeField(default=timezone.now)


class Receipt(models.Model):
    """A write that came with an Idempotency-Key and, once it has one, its answer."""

    key = models.CharField(max_length=64, unique=True)
    request = models.CharField(max_length=64)
    # No constraint: a receipt is only ever found by its key, and this lets it go with its corpus.
    corpus = models.ForeignKey(Corpus, models.CASCADE, null=True, db_constraint=False, related_name="+")
    status = models.PositiveSmallIntegerField(null=True)
    headers = models.JSONField(default=dict)
    body = models.BinaryField(default=b"")
    created = models.DateTimeField(default=timezone.now, db_index=True)
