"""The rows that queues are made of: nearest pairs, families, and what people ruled on a pair."""

from typing import Any, Self

from django.db import models

from corpus.models import Corpus, Exercise, Revision, Section
from similarity.models.runs import Result


class Label(models.TextChoices):
    DUPLICATE = "duplicate", "Duplicate"
    REDUNDANT = "redundant", "Redundant"
    REPEAT = "repeat", "Intentional repeat"
    RELATED = "related", "Related"
    DISTINCT = "distinct", "Distinct"
    UNSURE = "unsure", "Unsure"


COUNTS_AS_REDUNDANT = (Label.DUPLICATE, Label.REDUNDANT, Label.REPEAT)
ALLOWS_RETIRING = (Label.DUPLICATE, Label.REDUNDANT)


def _link(to: Any, null: bool = False, db_index: bool = False) -> Any:
    """A reference with no constraint or index of its own: these rows come and go by the hundred thousand."""
    return models.ForeignKey(to, models.DO_NOTHING, related_name="+", db_constraint=False, null=null, db_index=db_index)


class PublishedQuerySet(models.QuerySet[Any]):
    def published(self) -> Self:
        """Without the rows of results that are being staged or cleared away."""
        return self.exclude(result_id__in=Result.objects.filter(current=False).values("id"))


class Family(models.Model):
    """A cluster of one section at the threshold."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="families")
    corpus = _link(Corpus)
    section = _link(Section, db_index=True)
    # Exercise ids in learner order.
    members = models.JSONField()
    size = models.PositiveIntegerField()
    mean = models.FloatField()
    centre = _link(Exercise)
    weakest_a = _link(Exercise)
    weakest_b = _link(Exercise)
    weakest_score = models.FloatField()
    summary = models.TextField(blank=True)

    objects = PublishedQuerySet.as_manager()


class Pair(models.Model):
    """An exercise and one of its nearest neighbours, on either side of the threshold. `a` has the lower id."""

    class State(models.TextChoices):
        OPEN = "open", "Open"
        CONFIRMED = "confirmed", "Judged redundant"
        SPARED = "spared", "Kept by a verdict"
        KEPT = "kept", "Kept in triage"
        UNSETTLED = "unsettled", "To settle"
        LOW = "low", "Below the threshold"
        GONE = "gone", "Retired or rewritten"

    result = models.ForeignKey(Result, models.CASCADE, related_name="pairs", db_index=False)
    corpus = _link(Corpus)
    # Empty for a pair across sections.
    section = _link(Section, null=True)
    a = _link(Exercise, db_index=True)
    b = _link(Exercise, db_index=True)
    revision_a = _link(Revision)
    revision_b = _link(Revision)
    score = models.FloatField()
    priority = models.FloatField()
    # The queue's order: conflicts, then exact copies, then priority.
    rank = models.FloatField()
    kind = models.CharField(max_length=10)
    differences = models.PositiveSmallIntegerField()
    signals = models.BinaryField()
    family = _link(Family, null=True, db_index=True)
    state = models.CharField(max_length=10, choices=State)
    # A higher-ranked waiting pair of the same family stands for this one in the queue.
    folded = models.BooleanField(default=False)

    objects = PublishedQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["corpus", "state", "folded", "-rank", "a", "b", "result", "section", "kind", "score"],
                name="pair_queue",
            ),
            models.Index(fields=["result", "state"], name="pair_states"),
        ]


class Ruling(models.Model):
    """What the verdicts on two texts come to. It applies while both exercises still have these digests."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="rulings")
    a = models.ForeignKey(Exercise, models.CASCADE, related_name="+", db_index=False)
    b = models.ForeignKey(Exercise, models.CASCADE, related_name="+")
    digest_a = models.CharField(max_length=24)
    digest_b = models.CharField(max_length=24)
    # UNSURE also where reviewers disagree.
    label = models.CharField(max_length=10, choices=Label)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["a", "b", "digest_a", "digest_b"], name="one_ruling_per_texts")]

    @classmethod
    def standing(cls, corpus_id: int) -> models.QuerySet["Ruling"]:
        return cls.objects.filter(
            corpus_id=corpus_id, digest_a=models.F("a__revision__digest"), digest_b=models.F("b__revision__digest")
        )


class Kept(models.Model):
    """One of a group of exercises that an editor saw together and kept. Unlike a verdict, it calls no pair distinct."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+")
    exercise = models.ForeignKey(Exercise, models.CASCADE, related_name="+")
    # It applies while the exercise still has this digest.
    digest = models.CharField(max_length=24)
    group = models.PositiveBigIntegerField()
    size = models.PositiveIntegerField()
    # The id of the latest ruling at the time. A later one reopens its pair.
    last_ruling = models.PositiveBigIntegerField()
    withdrawn = models.BooleanField(default=False)
