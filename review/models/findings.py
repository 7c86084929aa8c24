"""The triage queue: findings with what people decided laid over them."""

import math

from django.db import models
from django.urls import reverse

from corpus.models import Corpus, Exercise, Job


class Entry(models.Model):
    """A stored finding, or a pair that a verdict made one. It outlives its finding as the record of what was done."""

    class Kind(models.TextChoices):
        """The engine's kinds, the most pressing first."""

        CONFLICT = "conflict", "Conflict"
        DUPLICATE = "duplicate", "Duplicate"
        VARIANT = "variant", "Variant"
        REUSE = "reuse", "Reuse"

    class State(models.TextChoices):
        WAITING = "waiting", "Waiting"
        RETIRED = "retired", "Retired"
        REWRITTEN = "rewritten", "Rewritten"
        KEPT = "kept", "Kept"
        JUDGED = "judged", "Judged"
        # A verdict made another entry of it.
        REPLACED = "replaced", "Judged"
        # The import or addition of a member was undone.
        GONE = "gone", "Gone"

    # Duplicates rank from 2 to 4. The upper half is for those of which no copy goes by default.
    MAYBE_MEANT_FROM = 3

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="entries", db_index=False)
    # Its finding's. `version` is empty once the run finds it no more, and for a verdict's entry.
    key = models.CharField(max_length=48)
    version = models.CharField(max_length=24, blank=True)
    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.TextField()
    fingerprint = models.CharField(max_length=24, blank=True)
    likelihood = models.FloatField(default=1)
    signals = models.JSONField(default=dict)
    by_verdict = models.BooleanField(default=False)

    # These follow from the members and from decisions, in the same transaction as either changes.
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    # The queue's order, the lowest first.
    rank = models.FloatField(default=0)
    size = models.PositiveIntegerField(default=0)
    # Two of its members share a section; two do not.
    is_within = models.BooleanField(default=False)
    is_across = models.BooleanField(default=False)
    # Whether an editor changed one for the other's sake, or kept both. Null where nobody said either.
    was_changed = models.BooleanField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "key"], name="one_entry_per_finding")]
        indexes = [
            models.Index(fields=["corpus", "state", "rank", "id"], name="entry_queue"),
            models.Index(fields=["corpus", "kind", "state", "rank", "id"], name="entry_tiers"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("finding", args=[self.corpus_id, self.pk])

    @property
    def is_waiting(self) -> bool:
        return self.state == self.State.WAITING

    @property
    def may_be_meant(self) -> bool:
        return self.is_waiting and self.kind == self.Kind.DUPLICATE and self.rank >= self.MAYBE_MEANT_FROM


class EntryMember(models.Model):
    class State(models.TextChoices):
        OPEN = "open"
        # It is the first member, or an editor already kept it beside that one.
        KEPT = "kept"
        # Retired, rewritten or judged, while the others still wait.
        OUT = "out"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="members")
    exercise = models.ForeignKey(Exercise, models.CASCADE, related_name="+")
    # The text that was found. A digest would not do, since it leaves hints out.
    found_revision = models.PositiveBigIntegerField()
    place = models.PositiveIntegerField()
    state = models.CharField(max_length=4, choices=State, default=State.OPEN)


class VariantOrder(Job):
    """Learning from a corpus's decisions which of its variants matter. The latest complete one is in force."""

    handler = "review.decisions.variant_order.perform"
    one_at_a_time = "corpus"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+")
    # A logistic regression's weight for each of `inputs`. Empty until there are enough decisions.
    weights = models.JSONField(default=dict)

    @classmethod
    def in_force(cls, corpus: Corpus) -> "VariantOrder":
        return cls.objects.filter(corpus=corpus).exclude(weights={}).order_by("pk").last() or cls()

    @staticmethod
    def inputs(likelihood: float, signals: dict[str, float]) -> dict[str, float]:
        share = min(max(likelihood, 0.001), 0.999)
        return {"intercept": 1, "shipped": math.log(share / (1 - share)), **signals}

    def likelihood(self, shipped: float, signals: dict[str, float]) -> float:
        if not self.weights or not signals:
            return shipped
        odds = sum(self.weights.get(name, 0) * value for name, value in self.inputs(shipped, signals).items())
        return (1 + math.tanh(odds / 2)) / 2
