"""What the findings engine last said about a corpus. Nothing here depends on a profile or on what people decided."""

from django.db import models
from django.utils import timezone

from corpus.models import Corpus


class FindingSearch(models.Model):
    """The latest search for findings."""

    corpus = models.OneToOneField(Corpus, models.CASCADE, primary_key=True, related_name="+")
    # Of what it read. Empty until all of its findings are published.
    fingerprint = models.CharField(max_length=24, blank=True)
    # When its findings last changed.
    published = models.DateTimeField(default=timezone.now)


class Finding(models.Model):
    search = models.ForeignKey(FindingSearch, models.CASCADE, related_name="findings")
    # Of the kind and the members' ids, and of all that would be worth writing again.
    key = models.CharField(max_length=24)
    version = models.CharField(max_length=24)
    # An exercise's id and its revision's id for each member, in the engine's order.
    members = models.JSONField()
    # The rest is as the engine's Finding has it, but for the signals, which are stored by name.
    kind = models.CharField(max_length=10)
    reason = models.TextField()
    fingerprint = models.CharField(max_length=24)
    likelihood = models.FloatField()
    signals = models.JSONField()
