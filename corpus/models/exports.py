"""An export that takes too long for one request."""

from django.conf import settings
from django.db import models

from corpus.models.corpora import Corpus
from corpus.models.jobs import Job


class PreparedExport(Job):
    """A person has one for each corpus: the last that they asked for."""

    handler = "review.transfer.prepared_exports.perform"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    format = models.CharField(max_length=20)
    section_id = models.BigIntegerField(null=True)
    # A fingerprint of the corpus when it was asked for. After any change, it is not handed out.
    version = models.CharField(max_length=24)
    name = models.CharField(max_length=300, blank=True)
    content_type = models.CharField(max_length=200, blank=True)
    losses = models.JSONField(default=list)


class ExportPiece(models.Model):
    """Kept here since the worker may share no disk with the web process."""

    job = models.ForeignKey(PreparedExport, models.CASCADE, related_name="pieces")
    data = models.BinaryField()
