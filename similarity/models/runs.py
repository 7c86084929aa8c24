"""Scoring profiles, runs, and what a run publishes for each section."""

from typing import Any

from django.db import models
from django.utils import timezone

from corpus.models import Corpus, Job, Section


class Profile(models.Model):
    """The frozen IDF, weights and pipelines under which a corpus's scores compare with each other."""

    class State(models.TextChoices):
        ACTIVE = "active"
        PROPOSED = "proposed"
        INCOMING = "incoming"  # Adopted, and active as soon as every section has been scored under it.
        PAST = "past"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="profiles")
    number = models.PositiveIntegerField()
    state = models.CharField(max_length=10, choices=State)
    weights = models.JSONField()
    # Language to pipeline name and version, or to "" for a language that is scored without syntax.
    pipelines = models.JSONField()
    size = models.PositiveIntegerField()
    data = models.BinaryField()
    created = models.DateTimeField(default=timezone.now)


class Run(Job):
    handler = "similarity.analysis.perform"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="runs")
    full = models.BooleanField(default=False)
    profile = models.ForeignKey(Profile, models.SET_NULL, null=True, related_name="+")
    # The corpus's totals when the run ended. They outlive its results, and make the trend.
    summary = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["corpus"], condition=models.Q(state="running"), name="one_run_at_a_time")
        ]

    @classmethod
    def offered(cls) -> models.QuerySet[Any]:
        busy = cls.objects.filter(state=cls.State.RUNNING).values("corpus_id")
        return super().offered().exclude(state=cls.State.QUEUED, corpus_id__in=busy)


class Result(models.Model):
    """One section's analysis or, with no section, the pass across sections. It is visible once it is current."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="results")
    section = models.ForeignKey(Section, models.CASCADE, null=True, related_name="results")
    profile = models.ForeignKey(Profile, models.CASCADE, related_name="+")
    current = models.BooleanField(default=False, db_index=True)
    # The section's version when its input was read.
    version = models.PositiveIntegerField(default=0)
    size = models.PositiveIntegerField(default=0)
    mean = models.FloatField(default=0)
    median = models.FloatField(default=0)
    maximum = models.FloatField(default=0)
    effective_size = models.FloatField(default=0)
    closeness = models.FloatField(default=0)
    pair_buckets = models.JSONField(default=list)
    nearest_buckets = models.JSONField(default=list)
    block_means = models.JSONField(default=list)
    family_sizes = models.JSONField(default=list)
    untagged_languages = models.JSONField(default=list)
    created = models.DateTimeField(default=timezone.now)


class Arrays(models.Model):
    """A result's bulk, apart from it so that lists of results stay light. Rows are in learner order."""

    result = models.OneToOneField(Result, models.CASCADE, primary_key=True, related_name="arrays")
    # The `exercises` and `revisions` that the rows stand for.
    ids = models.BinaryField()
    scores = models.BinaryField()
    tags = models.BinaryField()
    features = models.BinaryField()
