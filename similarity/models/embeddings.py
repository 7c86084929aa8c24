"""Sentence vectors for search by topic. They exist only for a corpus whose editors asked for them."""

from django.db import models
from django.utils import timezone

from corpus.models import Corpus, Exercise, Job, Revision


class TopicIndex(models.Model):
    """What made a corpus's vectors. All of them come from one model, revision and preprocessing."""

    corpus = models.OneToOneField(Corpus, models.CASCADE, primary_key=True, related_name="topic_index")
    model = models.TextField(blank=True)
    revision = models.CharField(max_length=64, blank=True, help_text="The SHA-256 of the model's files.")
    preprocessing = models.CharField(max_length=40, blank=True)
    pinned = models.DateTimeField(default=timezone.now)


class Vector(models.Model):
    index = models.ForeignKey(TopicIndex, models.CASCADE, related_name="vectors")
    exercise = models.OneToOneField(Exercise, models.CASCADE, related_name="vector")
    # It applies while the exercise still has this revision.
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    # A hash of the encoded text. Equal texts get the very same values, so that they tie.
    text_key = models.CharField(max_length=24, db_index=True)
    # Unit length, as float16.
    values = models.BinaryField()


class Encoding(Job):
    """Making the vectors that an index lacks."""

    handler = "similarity.embeddings.topic_index.perform"
    one_at_a_time = "index"

    index = models.ForeignKey(TopicIndex, models.CASCADE, related_name="encodings")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["index"], condition=models.Q(state="running"), name="one_encoding_at_a_time"
            )
        ]
