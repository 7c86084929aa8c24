from django.db import models
from django.utils import timezone

from corpus.models import Corpus
from similarity.models.runs import Profile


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
