"""Making a corpus's vectors, and keeping them in step with its exercises."""

import hashlib
from dataclasses import dataclass

import numpy as np
from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from corpus import jobs
from corpus.bulk import batches
from corpus.errors import Refused
from corpus.models import Corpus, Exercise
from corpus.models.jobs import PENDING
from similarity.embeddings import encoder
from similarity.models import Encoding, TopicIndex, Vector

_AT_ONCE = 256


@dataclass(frozen=True)
class Status:
    is_available: bool
    index: TopicIndex | None
    # The running job, or else the queued one, and the reason why the latest failed.
    pending: Encoding | None = None
    error: str = ""

    @property
    def is_searchable(self) -> bool:
        """As far as can be told without loading the model."""
        made_by = (self.index.model, self.index.preprocessing) if self.index else None
        return self.is_available and made_by == (settings.EMBEDDING_MODEL, encoder.PREPROCESSING)


def status(corpus: Corpus) -> Status:
    latest = list(Encoding.objects.filter(index_id=corpus.pk).order_by("-id")[:2])
    return Status(
        encoder.is_available(),
        TopicIndex.objects.filter(corpus=corpus).first(),
        next((job for job in reversed(latest) if job.is_pending), None),
        latest[0].error if latest else "",
    )


def queue(corpus: Corpus) -> Encoding:
    """The job that will make the missing vectors. Requests share one until it starts."""
    encoder.require()
    with transaction.atomic():
        corpus.lock()
        index = TopicIndex.objects.get_or_create(corpus=corpus)[0]
        index.encodings.exclude(state__in=PENDING).delete()
        job = index.encodings.get_or_create(state=Encoding.State.QUEUED)[0]
        jobs.enqueue(job)
        return job


def keep_up(corpus: Corpus) -> None:
    """After changes. It does nothing for a corpus that has no vectors, or has those of another model."""
    if status(corpus).is_searchable and _lacking(corpus.pk).exists():
        queue(corpus)


def build(corpus: Corpus, echo: jobs.Echo | None = None) -> None:
    """Make the missing vectors here, or wait for the worker that is at it."""
    queue(corpus)
    while pending := (now := status(corpus)).pending:
        try:
            jobs.finish(pending, echo)
        except Encoding.DoesNotExist:  # It ended, and the next request cleared it away.
            continue
    if now.error:
        raise Refused(now.error)


@transaction.atomic
def drop(corpus: Corpus) -> None:
    """A job at work on the vectors finds its row gone, and stops."""
    corpus.lock()
    Encoding.objects.filter(index_id=corpus.pk).delete()
    TopicIndex.objects.filter(corpus=corpus).delete()


def perform(job: Encoding) -> None:
    jobs.report(job, "Loading the topic model")
    model = encoder.load()
    pin = {"model": model.name, "revision": model.revision, "preprocessing": encoder.PREPROCESSING}
    with jobs.publishing(job):
        if TopicIndex.objects.filter(pk=job.index_id).exclude(**pin).update(**pin, pinned=timezone.now()):
            Vector.objects.filter(index_id=job.index_id).delete()
    lacking, done = list(_lacking(job.index_id).order_by("pk").values_list("pk", flat=True)), 0
    for some in batches(lacking, _AT_ONCE):
        jobs.report(job, "Reading the exercises’ topics", done, len(lacking))
        _encode(job, model, list(Exercise.objects.filter(pk__in=some).select_related("revision")))
        done += len(some)
    jobs.report(job, "Reading the exercises’ topics", done, done)


def _lacking(corpus_id: int) -> QuerySet[Exercise]:
    return Exercise.objects.active().filter(corpus_id=corpus_id).exclude(vector__revision=F("revision"))


def _encode(job: Encoding, model: encoder.Encoder, exercises: list[Exercise]) -> None:
    texts = [encoder.text_of(exercise.content) for exercise in exercises]
    keys = [hashlib.blake2b(text.encode(), digest_size=12).hexdigest() for text in texts]
    stored = Vector.objects.filter(text_key__in=keys).values_list("index_id", "text_key", "values")
    known = {key: bytes(values) for index_id, key, values in stored if index_id == job.index_id}
    if new := {key: text for key, text in zip(keys, texts, strict=True) if key not in known}:
        known.update(zip(new, map(np.ndarray.tobytes, model.encode(list(new.values())).astype("<f2")), strict=True))
    with jobs.publishing(job):
        Vector.objects.filter(exercise__in=exercises).delete()
        Vector.objects.bulk_create(
            Vector(index_id=job.index_id, exercise=one, revision=one.revision, text_key=key, values=known[key])
            for one, key in zip(exercises, keys, strict=True)
        )
