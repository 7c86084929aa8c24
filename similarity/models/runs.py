"""Scoring profiles, runs, and what a run publishes for each section."""

from typing import Any, ClassVar

from django.conf import settings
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
    # The number of active exercises at the fit, and the id of the latest revision among them.
    size = models.PositiveIntegerField()
    last_revision = models.PositiveBigIntegerField(default=0)
    data = models.BinaryField()
    created = models.DateTimeField(default=timezone.now)


class Run(Job):
    handler = "similarity.run.analysis.perform"
    one_at_a_time = "corpus"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="runs")
    full = models.BooleanField(default=False)
    profile = models.ForeignKey(Profile, models.SET_NULL, null=True, related_name="+")
    # The corpus's totals when the run ended. They outlive its results, and make the trend.
    summary = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["corpus"], condition=models.Q(state="running"), name="one_run_at_a_time")
        ]


class Part(Job):
    """A share of a run: what another worker can take off it, and what can fail without the rest."""

    class Stage(models.TextChoices):
        FIND = "find"
        TAG = "tag"
        SCORE = "score"
        ACROSS = "across"
        JOIN = "join"

    CORPUS_WIDE = (Stage.ACROSS, Stage.JOIN)

    handler = "similarity.run.analysis.perform_part"
    tries = 3

    run = models.ForeignKey(Run, models.CASCADE, related_name="parts")
    stage = models.CharField(max_length=10, choices=Stage)
    # For each of its sections: the id, the version and the number of exercises.
    sections = models.JSONField(default=list)
    # Tagging comes before there is a profile, so it is told the lead-ins instead.
    profile = models.ForeignKey(Profile, models.CASCADE, null=True, related_name="+")
    lead_ins = models.JSONField(default=list)
    # It failed for a reason of its own, and not for want of disk space or a pipeline.
    to_blame = models.BooleanField(default=False)

    @classmethod
    def offered(cls) -> models.QuerySet[Any]:
        # On one machine the run's own process already uses the cores, and has the texts and tags in memory.
        if not settings.CELERY_BROKER_URL:
            return cls.objects.none()
        return super().offered().filter(run__state=cls.State.RUNNING, stage__in=(cls.Stage.TAG, cls.Stage.SCORE))


class Tagging(models.Model):
    """A section's tags, between the making and the result that will hold them."""

    section = models.OneToOneField(Section, models.CASCADE, primary_key=True, related_name="+")
    tags = models.BinaryField()


class Result(models.Model):
    """What a SectionResult and a CrossResult share, and what pairs hang on. It is visible once it is current."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="results")
    section = models.ForeignKey(Section, models.CASCADE, null=True, related_name="results")
    profile = models.ForeignKey(Profile, models.CASCADE, related_name="+")
    current = models.BooleanField(default=False, db_index=True)
    # The section's version when its input was read. Across sections, the id of the latest result that was read.
    version = models.PositiveBigIntegerField(default=0)
    size = models.PositiveIntegerField(default=0)
    mean = models.FloatField(default=0)
    median = models.FloatField(default=0)
    maximum = models.FloatField(default=0)
    effective_size = models.FloatField(default=0)
    closeness = models.FloatField(default=0)
    pair_buckets = models.JSONField(default=list)
    nearest_buckets = models.JSONField(default=list)
    family_sizes = models.JSONField(default=list)
    # What planning's diagnosis needs: a `Variety` as JSON.
    variety = models.JSONField(default=dict)
    untagged_languages = models.JSONField(default=list)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["section"], condition=models.Q(current=True), name="one_current_result")
        ]


class _ResultsOfOneKind(models.Manager[Any]):
    def __init__(self, across: bool) -> None:
        super().__init__()
        self.across = across

    def get_queryset(self) -> models.QuerySet[Any]:
        return super().get_queryset().filter(section__isnull=self.across)

    def current(self, corpus: Corpus) -> models.QuerySet[Any]:
        return self.filter(corpus=corpus, current=True)


class SectionResult(Result):
    """One section's statistics, scores and families."""

    objects: ClassVar[_ResultsOfOneKind] = _ResultsOfOneKind(across=False)

    class Meta:
        proxy = True


class CrossResult(Result):
    """The pass across sections: each exercise's nearest neighbours in the rest of the corpus."""

    objects: ClassVar[_ResultsOfOneKind] = _ResultsOfOneKind(across=True)

    class Meta:
        proxy = True


class Arrays(models.Model):
    """A result's bulk, apart from it so that lists of results stay light. Rows are in learner order."""

    result = models.OneToOneField(Result, models.CASCADE, primary_key=True, related_name="arrays")
    # The `exercises` and `revisions` that the rows stand for, and what the pass across sections needs of them.
    ids = models.BinaryField()
    scores = models.BinaryField()
    tags = models.BinaryField()
    features = models.BinaryField()
