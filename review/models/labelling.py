from django.conf import settings
from django.db import models
from django.utils import timezone

from corpus.models import Corpus, Exercise
from review.models.history import Action
from review.models.verdicts import Verdict


class Assignment(models.Model):
    """A pair that was dealt to a reviewer. How it was chosen stays here, out of a browser's reach."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="assignments", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # `a` has the lower id.
    a = models.ForeignKey(Exercise, models.CASCADE, related_name="+")
    b = models.ForeignKey(Exercise, models.CASCADE, related_name="+")
    digest_a = models.CharField(max_length=24)
    digest_b = models.CharField(max_length=24)
    origin = models.CharField(max_length=10, choices=Verdict.Origin)
    chance = models.FloatField(null=True)
    family = models.BigIntegerField(null=True)
    # Colleagues are dealt other pairs until then.
    held_until = models.DateTimeField()
    skipped = models.BooleanField(default=False)
    # The action that saved its verdict.
    action = models.ForeignKey(Action, models.CASCADE, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["corpus", "held_until"], name="turn_held")]


class AcceptedContradiction(models.Model):
    """A contradiction that somebody looked at and let stand."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="accepted_contradictions")
    # Of the three exercises and their texts, so that rewriting one raises the question again.
    key = models.CharField(max_length=24)
    withdrawn = models.BooleanField(default=False)
