from typing import Any

from django.db import models
from django.utils import timezone

from corpus.models import Corpus, Job
from review.models.verdicts import Verdict
from similarity.models import Profile


class Rescoring(models.Model):
    """A verdict's pair under a later profile than the one that it was judged under."""

    verdict = models.OneToOneField(Verdict, models.CASCADE, primary_key=True, related_name="rescoring")
    profile_number = models.PositiveIntegerField()
    score = models.FloatField()


class Adoption(models.Model):
    """An owner's change of profile, with both fits, so that it can be undone."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+")
    before = models.BinaryField()
    after = models.BinaryField()
    withdrawn = models.BooleanField(default=False)


class Learning(Job):
    """Bringing the judged pairs' scores, and the priority model, up to date with the verdicts."""

    handler = "review.calibration.learning_job.perform"
    one_at_a_time = "corpus"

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
        return super().offered().filter(due__lte=timezone.now())


class Evaluation(Job):
    class Split(models.TextChoices):
        FAMILY = "family", "Five folds of whole families"
        TIME = "time", "The latest verdicts"

    handler = "review.calibration.evaluation.reports.perform"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="evaluations")
    split = models.CharField(max_length=10, choices=Split, default=Split.FAMILY)
    report = models.JSONField(null=True)


class Evidence(models.Model):
    """The judged pairs that a threshold was measured on. A corpus has at most one that stands."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="evidence")
    threshold = models.FloatField()
    target = models.FloatField(help_text="The precision that was asked for.")
    profile_number = models.PositiveIntegerField()
    judged = models.PositiveIntegerField()
    drawn = models.PositiveIntegerField()
    # The estimates at the time, each as its value, low and high.
    precision = models.JSONField()
    recall = models.JSONField()
    # The pairs that the threshold got right: the two ids, the two digests, whether redundant, and the score.
    pairs = models.JSONField()
    stands = models.BooleanField(default=True)
    # The owner has since set a threshold by hand, or adopted a profile that breaks this.
    overruled = models.BooleanField(default=False)
    # A refit that waits for the owner, and the pairs that it would break, with their scores under it.
    held = models.ForeignKey(Profile, models.SET_NULL, null=True, related_name="+")
    held_breaks = models.JSONField(default=list)
    created = models.DateTimeField(default=timezone.now)

    @property
    def refit_waits(self) -> bool:
        return self.held_id is not None


class Ranking(models.Model):
    """The pair model as a corpus's own verdicts have adapted it."""

    corpus = models.OneToOneField(Corpus, models.CASCADE, primary_key=True, related_name="ranking")
    # A PairModel's JSON, and the number of judged pairs behind it.
    model = models.TextField()
    verdicts = models.PositiveIntegerField(default=0)
    updated = models.DateTimeField(auto_now=True)
