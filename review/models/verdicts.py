"""Verdicts, what they come to, and the exercises that an editor kept."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from corpus.models import Corpus, Exercise, Revision, Rule


class Label(models.TextChoices):
    DUPLICATE = "duplicate", "Duplicate"
    REDUNDANT = "redundant", "Redundant"
    REPEAT = "repeat", "Intentional repeat"
    RELATED = "related", "Related"
    DISTINCT = "distinct", "Distinct"
    UNSURE = "unsure", "Unsure"


COUNTS_AS_REDUNDANT = (Label.DUPLICATE, Label.REDUNDANT, Label.REPEAT)
ALLOWS_RETIRING = (Label.DUPLICATE, Label.REDUNDANT)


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
    # The score at the time, and the number of its profile; empty before any analysis.
    score = models.FloatField(null=True)
    profile_number = models.PositiveIntegerField(null=True)
    origin = models.CharField(max_length=10, choices=Origin)
    # The pair's chance of being drawn, where it came from a sample.
    chance = models.FloatField(null=True)
    # The stale verdict that this one repeats for the new texts.
    confirms = models.ForeignKey("self", models.CASCADE, null=True, related_name="confirmations")
    withdrawn = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["a", "b"], name="verdict_pair")]

    @property
    def voice(self) -> tuple[int, str]:
        """Whose opinion it is. Each name in an imported file has its own, so that their disagreements survive."""
        return self.reviewer_id, self.imported_from

    @property
    def origin_title(self) -> str:
        return ORIGIN_TITLES[self.origin]

    @property
    def byline(self) -> str:
        name = self.reviewer.get_username()
        return f"{name}, imported as by “{self.imported_from}”" if self.imported_from else name

    @property
    def is_stale(self) -> bool:
        return (self.revision_a.digest, self.revision_b.digest) != (self.a.current.digest, self.b.current.digest)


ORIGIN_TITLES: dict[str, str] = {
    Verdict.Origin.DIALOG: "Opened pair",
    Verdict.Origin.TRIAGE: "Finding",
    Verdict.Origin.QUEUE: "Flagged pair",
    Verdict.Origin.SAMPLE: "Random sample",
    Verdict.Origin.SETTLING: "Disagreement",
    Verdict.Origin.STALE: "Judged again",
    Verdict.Origin.IMPORT: "Imported",
}


class Consensus(models.Model):
    """What the verdicts on two texts come to. It applies while both exercises still have these digests."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+")
    a = models.ForeignKey(Exercise, models.CASCADE, related_name="+", db_index=False)
    b = models.ForeignKey(Exercise, models.CASCADE, related_name="+")
    digest_a = models.CharField(max_length=24)
    digest_b = models.CharField(max_length=24)
    # UNSURE also where reviewers disagree.
    label = models.CharField(max_length=10, choices=Label)
    # The one that adds nothing, if a verdict that counts names one and none names the other.
    direction = models.CharField(max_length=1, choices=Verdict.Direction, blank=True)
    # When the latest verdict that counts was given.
    decided = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["a", "b", "digest_a", "digest_b"], name="one_consensus_per_texts")
        ]

    @classmethod
    def standing(cls, corpus_id: int | None = None) -> models.QuerySet["Consensus"]:
        """On the texts as they read now."""
        rows = cls.objects.filter(digest_a=models.F("a__revision__digest"), digest_b=models.F("b__revision__digest"))
        return rows.filter(corpus_id=corpus_id) if corpus_id else rows


class Kept(models.Model):
    """One of a group of exercises that an editor saw together and kept. Unlike a verdict, it calls no pair distinct."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+")
    exercise = models.ForeignKey(Exercise, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=24)
    group = models.PositiveBigIntegerField()
    size = models.PositiveIntegerField()
    # The kind of finding that they were kept as. Empty for any.
    finding = models.CharField(max_length=10, blank=True)
    # A later verdict reopens its pair.
    created = models.DateTimeField(default=timezone.now)
    withdrawn = models.BooleanField(default=False)

    # Conflicting keys are a mistake, so only a decision on that conflict, or on that very pair, covers them.
    COVERS_CONFLICT = models.Q(finding="conflict") | models.Q(size=2)

    @classmethod
    def standing(cls) -> models.QuerySet["Kept"]:
        """Not undone, and not rewritten since."""
        return cls.objects.filter(withdrawn=False, digest=models.F("exercise__revision__digest"))
