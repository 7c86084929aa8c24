"""What a run stores in rows: each exercise's nearest pairs, and families."""

from typing import Any, Self

from django.db import models

from corpus.models import Corpus, Exercise, Revision, Section
from similarity.models.runs import Result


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

    result = models.ForeignKey(Result, models.CASCADE, related_name="pairs")
    corpus = _link(Corpus)
    # Empty for a pair across sections.
    section = _link(Section, null=True)
    a = _link(Exercise, db_index=True)
    b = _link(Exercise, db_index=True)
    revision_a = _link(Revision)
    revision_b = _link(Revision)
    score = models.FloatField()
    # By the shipped pair model.
    priority = models.FloatField()
    kind = models.CharField(max_length=10)
    differences = models.PositiveSmallIntegerField()
    signals = models.BinaryField()
    family = _link(Family, null=True, db_index=True)

    objects = PublishedQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["corpus", "-priority", "result", "section", "kind", "score"], name="pair_priority")
        ]
