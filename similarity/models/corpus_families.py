"""Corpus-wide families. They hang on the result of the pass across sections, and go when it does."""

from django.db import models

from corpus.models import Exercise, Section
from similarity.models.pairs import _link
from similarity.models.runs import Result


class Joining(models.Model):
    """What the latest pass did."""

    result = models.OneToOneField(Result, models.CASCADE, primary_key=True, related_name="joining")
    # The state of the sections' results that it read, and the profile and threshold that it used.
    fingerprint = models.JSONField()
    compared = models.PositiveIntegerField(help_text="The sections' families.")
    joined = models.PositiveIntegerField(help_text="How many of them are part of a corpus-wide family.")
    made = models.PositiveIntegerField(help_text="The corpus-wide families.")
    closest = models.FloatField(null=True, help_text="Where none were joined, the score of the closest two.")
    # Each family's key, from which the next pass knows whether an edit has changed any.
    arrays = models.BinaryField()

    @property
    def report(self) -> str:
        if self.made:
            return f"joined {self.joined:,} of {self.compared:,} into {self.made:,}"
        if self.closest is None:
            return "joined 0; no two sections have a family"
        return f"joined 0; the closest were {self.closest:.2f}"


class CorpusFamily(models.Model):
    joining = models.ForeignKey(Joining, models.CASCADE, related_name="families")
    # The same for as long as its members are.
    key = models.BigIntegerField()
    size = models.PositiveIntegerField(help_text="The number of exercises.")
    section_count = models.PositiveIntegerField()
    score = models.FloatField(help_text="The mean pair score across its weakest join.")
    summary = models.TextField()


class Branch(models.Model):
    """One section's family or lone exercise, as a part of a corpus-wide one."""

    family = models.ForeignKey(CorpusFamily, models.CASCADE, related_name="branches")
    # Largest first.
    place = models.PositiveIntegerField()
    section = _link(Section, db_index=True)
    centre = _link(Exercise, db_index=True)
    # Exercise ids, the centre first.
    members = models.JSONField()
