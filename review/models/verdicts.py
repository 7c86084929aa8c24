from django.conf import settings
from django.db import models
from django.utils import timezone

from corpus.models import Corpus, Exercise, Revision, Rule
from similarity.models import Label


class Verdict(models.Model):
    """One reviewer's label on two revisions. Verdicts are only added; undoing one marks it withdrawn."""

    class Origin(models.TextChoices):
        DIALOG = "dialog"
        TRIAGE = "triage"
        QUEUE = "queue"
        SAMPLE = "sample"
        SETTLING = "settling"
        STALE = "stale"
        IMPORT = "import"

    class Direction(models.TextChoices):
        EQUAL = "", "Equivalent"
        A = "a", "A adds nothing to B"
        B = "b", "B adds nothing to A"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="verdicts")
    # `a` has the lower id.
    a = models.ForeignKey(Exercise, models.CASCADE, related_name="+", db_index=False)
    b = models.ForeignKey(Exercise, models.CASCADE, related_name="+")
    revision_a = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    revision_b = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    reviewer = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    # Whom an imported file names as its author. The reviewer is then the member who imported it.
    imported_from = models.CharField(max_length=150, blank=True)
    label = models.CharField(max_length=10, choices=Label)
    direction = models.CharField(max_length=1, choices=Direction, blank=True)
    reason = models.TextField(blank=True)
    rule = models.ForeignKey(Rule, models.CASCADE, related_name="+")
    # The score at the time, the number of its profile and the priority model's inputs; empty before any analysis.
    score = models.FloatField(null=True)
    profile_number = models.PositiveIntegerField(null=True)
    signals = models.BinaryField(default=b"")
    origin = models.CharField(max_length=10, choices=Origin)
    # The pair's chance of being drawn, where it came from a sample.
    chance = models.FloatField(null=True)
    withdrawn = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["a", "b"], name="verdict_pair")]

    @property
    def voice(self) -> tuple[int, str]:
        """Whose opinion it is. Each name in an imported file has its own, so that their disagreements survive."""
        return self.reviewer_id, self.imported_from

    @property
    def byline(self) -> str:
        name = self.reviewer.get_username()
        return f"{name}, imported as by “{self.imported_from}”" if self.imported_from else name

    @property
    def is_stale(self) -> bool:
        return (self.revision_a.digest, self.revision_b.digest) != (self.a.current.digest, self.b.current.digest)
