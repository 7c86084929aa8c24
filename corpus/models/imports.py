"""An import on its way in: the uploaded files, the person's choices, and the rows that are not visible yet."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from corpus.models.corpora import Corpus
from corpus.models.jobs import Job


class Import(Job):
    """The same row is queued to make the preview, again for each changed choice, and once more to apply it."""

    class Stage(models.TextChoices):
        PREVIEW = "preview"
        APPLY = "apply"
        DONE = "done"

    handler = "review.transfer.uploads.perform"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="imports")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.PREVIEW)
    names = models.JSONField(default=list)
    size = models.PositiveBigIntegerField(default=0)
    choices = models.JSONField(default=dict)
    preview = models.JSONField(null=True)
    # Why the import came back to its preview or, once it is done, what it did.
    message = models.TextField(blank=True)
    # The entry in the history, once it is done and if it changed anything.
    action_id = models.BigIntegerField(null=True)

    def get_absolute_url(self) -> str:
        return reverse("import-preview", args=[self.corpus_id, self.pk])


class Upload(models.Model):
    """A piece of an uploaded file. It is kept here since the worker may share no disk with the web process."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="uploads")
    # The file's place in the import's `names`.
    number = models.PositiveIntegerField()
    data = models.BinaryField()


class Staging(Job):
    """One attempt to write an import, whose sections and exercises are hidden until it is published.

    The importing process holds it like a job. If that process dies, a worker takes the job over and removes the rows.
    """

    handler = "corpus.importing.staging.clear"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+")

    @classmethod
    def offered(cls) -> models.QuerySet[Any]:
        """Not a new one, which its maker is about to claim."""
        return super().offered().exclude(state=cls.State.QUEUED, created__gt=timezone.now() - timedelta(minutes=2))
