"""Deleting a corpus that is too large to go within a request."""

from django.db import models

from corpus.models import Corpus, Job


class Deletion(Job):
    """Its row goes with the corpus, so none is ever seen complete."""

    handler = "review.setup.deletion.perform"

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="+")
