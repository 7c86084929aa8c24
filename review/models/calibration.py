from typing import Any

from django.db import models
from django.utils import timezone

from corpus.models import Corpus, Job
from review.models.verdicts import Verdict


class Rescoring(models.Model):
    """A verdict's pair under a later profile than the one that it was judged under."""

    verdict = models.OneToOneField(Verdict, models.CASCADE, primary_key=True, related_name="rescoring")
    profile_number = models.PositiveIntegerField()
    score = models.FloatField()
    signals = models.BinaryField()


class Adoption(models.Model):
    """An owner's change of profile, with both fits, so that it can be undone."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+")
    before = models.BinaryField()
    after = models.BinaryField()
    withdrawn = models.BooleanField(default=False)


class Learning(Job):
    """Bringing the judged pairs' scores, and the priority model, up to date with the verdicts."""

    handler = "review.calibration.learning.perform"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+")
    due = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["corpus"], condition=models.Q(state="running"), name="one_learning_at_a_time"
            )
        ]

    @classmethod
    def offered(cls) -> models.QuerySet[Any]:
        busy = cls.objects.filter(state=cls.State.RUNNING).values("corpus_id")
        return super().offered().filter(due__lte=timezone.now()).exclude(state=cls.State.QUEUED, corpus_id__in=busy)


class Evaluation(Job):
    class Split(models.TextChoices):
        FAMILY = "family", "Five folds of whole families"
        TIME = "time", "The latest verdicts"

    handler = "review.evaluation.reports.perform"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="evaluations")
    split = models.CharField(max_length=10, choices=Split, default=Split.FAMILY)
    report = models.JSONField(null=True)
