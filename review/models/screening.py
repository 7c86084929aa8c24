"""Batches of drafts, and what each draft was found with."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from corpus.models import Corpus
from review.models.history import Action


class Batch(models.Model):
    """Drafts that were screened together."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="batches")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    name = models.CharField(max_length=300)
    # The corpus's threshold at the time, from which a draft joins a family, and whether it was measured.
    limit = models.FloatField()
    measured = models.BooleanField()
    size = models.PositiveIntegerField()
    failed = models.PositiveIntegerField()
    # Rows that could not be read, and anything else that the person should know.
    problems = models.JSONField(default=list)
    remarks = models.JSONField(default=list)
    created = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("batch", args=[self.corpus_id, self.pk])


class Screened(models.Model):
    """One draft with its nearest match, whether it passed or not."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="screened")
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="drafts")
    # Its place in the batch, from 1.
    number = models.PositiveIntegerField()
    # The draft: its id, section, level, text, language and details, the last three as a Revision has them.
    record = models.JSONField()
    # Against the match that decided: an exercise, or an earlier draft. Scores compare within one profile.
    score = models.FloatField()
    profile_number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, blank=True)
    # The kind of its most pressing finding. Fresh practice has none.
    finding = models.CharField(max_length=10, blank=True, default="")
    # Whether it is to be imported: at first by its finding, and then as people choose.
    ticked = models.BooleanField(default=False)
    passed = models.BooleanField()
    reason = models.TextField()
    # The nearest `exercise`, `draft` and `family`, as they read at the time.
    nearest = models.JSONField(default=dict)
    # The latest import that took it.
    action = models.ForeignKey(Action, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    @property
    def verdict(self) -> str:
        return "fail" if not self.passed else "look" if self.finding == "variant" else "pass"
