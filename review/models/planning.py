"""What sections need, notes on families, and proposed orders."""

from collections.abc import Iterable

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from corpus.bulk import among
from corpus.models import Corpus, Exercise, Job, Section
from review.models.findings import EntryMember
from review.models.history import Action


class Need(models.Model):
    """A section's line in the plan. It is worked out again when it is missing, or what it rests on has changed."""

    section = models.OneToOneField(Section, models.CASCADE, primary_key=True, related_name="+")
    # What it rests on: the id of the result, the section's version and the target. Decisions `forget` it instead.
    result_number = models.PositiveBigIntegerField()
    version = models.PositiveIntegerField()
    target = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)

    # False while a change waits for its analysis.
    is_current = models.BooleanField()
    search_title = models.TextField()
    size = models.PositiveIntegerField()
    effective_size = models.FloatField()
    to_write = models.PositiveIntegerField()
    to_replace = models.PositiveIntegerField()
    # The names of its faults with spaces between them, and a sentence for each.
    faults = models.CharField(max_length=100, blank=True)
    reasons = models.JSONField()
    condition = models.CharField(max_length=20)
    block = models.CharField(max_length=10, blank=True)
    evidence = models.JSONField()

    @property
    def reason_for(self) -> dict[str, str]:
        return dict(zip(self.faults.split(), self.reasons, strict=True))

    @property
    def label(self) -> str:
        return f"{self.condition} in {self.block}" if self.block else self.condition

    @classmethod
    def forget(cls, exercise_ids: Iterable[int] = (), entry_ids: Iterable[int] = ()) -> None:
        """For the sections of these exercises, and of these entries' members. Call it with the corpus locked."""
        if ids := list(exercise_ids):
            cls.objects.filter(section__in=Exercise.everything.filter(pk__in=among(ids)).values("section")).delete()
        if ids := list(entry_ids):
            members = EntryMember.objects.filter(entry__in=among(ids))
            cls.objects.filter(section__in=members.values("exercise__section")).delete()


class Note(models.Model):
    """What somebody wrote about a family. Families are made anew by every run, so it is tied to their members."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="notes")
    # The ids of the members at the time. `anchor` is the first of them, by which a section's notes are found.
    members = models.JSONField()
    anchor = models.ForeignKey(Exercise, models.CASCADE, related_name="+")
    text = models.TextField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    # A person replaced it, removed it or undid it.
    removed = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)


class Reordering(Job):
    """The job that proposes new orders for a corpus, or for one section of it."""

    handler = "review.reordering.proposals.perform"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="reorderings")
    section = models.ForeignKey(Section, models.CASCADE, null=True, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    gentle = models.BooleanField(default=False)
    # The carried column whose values keep their order.
    stages = models.TextField(blank=True, default="")

    @property
    def section_ids(self) -> list[int]:
        """Empty for the whole corpus."""
        return [self.section_id] if self.section_id else []

    def get_absolute_url(self) -> str:
        return reverse("proposal", args=[self.corpus_id, self.pk])


class SectionOrder(models.Model):
    """The order that a reordering proposes for one section."""

    reordering = models.ForeignKey(Reordering, models.CASCADE, related_name="orders")
    section = models.ForeignKey(Section, models.CASCADE, related_name="+")
    # Of the section's version, locks and verdicts when it was proposed.
    fingerprint = models.CharField(max_length=24)
    # Exercise ids, in the order of that time and in the new one.
    present = models.JSONField()
    order = models.JSONField()
    size = models.PositiveIntegerField()
    locked = models.PositiveIntegerField()
    keeps_order = models.BooleanField()
    before = models.FloatField()
    after = models.FloatField()
    close_before = models.PositiveIntegerField()
    close_after = models.PositiveIntegerField()
    # Pairs that were judged redundant or an intentional repeat, and still stand within five places.
    judged_close = models.PositiveIntegerField()
    # Pairs that share a sentence or a fact, and stand within five places.
    shared_before = models.PositiveIntegerField(default=0)
    shared_after = models.PositiveIntegerField(default=0)
    # The section's stages, in their order.
    stages = models.JSONField(default=list)
    moves = models.PositiveIntegerField()
    # The action that applied it.
    action = models.ForeignKey(Action, models.SET_NULL, null=True, related_name="+")
