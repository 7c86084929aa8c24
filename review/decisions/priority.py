"""The pair model as a corpus's own verdicts have adapted it. It orders the pairs that reviewers are dealt."""

from collections.abc import Sequence
from datetime import timedelta

import numpy as np
from django.db import transaction
from django.utils import timezone

from corpus.models import Corpus
from review.models import Learning, Ranking
from similarity.engine.pairs.priority import PairModel, shipped

# Verdicts come in runs, and one fit serves them all.
PAUSE = timedelta(seconds=15)


def model_of(corpus: Corpus) -> PairModel:
    """The corpus's own, unless it has none for today's signals."""
    stored = Ranking.objects.filter(corpus=corpus).values_list("model", flat=True).first()
    own = PairModel.from_json(stored) if stored else None
    return own if own and own.names == shipped().names else shipped()


def signal_rows(stored: Sequence[bytes | memoryview]) -> np.ndarray:
    """A matrix from the `signals` of pairs or comparisons."""
    return np.frombuffer(b"".join(stored), np.float32).reshape(len(stored), len(shipped().names))


def adapted(corpus: Corpus, pairs: Sequence[tuple[float, bytes]]) -> list[float]:
    """From stored pairs' priorities and signals. Pairs that were stored with other signals keep their priority."""
    model = model_of(corpus)
    if any(len(signals) != len(model.names) * np.float32().nbytes for _, signals in pairs):
        return [priority for priority, _ in pairs]
    return model.priority(signal_rows([signals for _, signals in pairs])).tolist()


def queue_learning(corpus: Corpus, pause: timedelta = PAUSE) -> None:
    """Verdicts share one job until it starts. A worker's sweep finds it when it is due."""
    due = timezone.now() + pause
    with transaction.atomic():
        corpus.lock()
        queued = Learning.objects.filter(corpus=corpus, state=Learning.State.QUEUED)
        # Writing to the row keeps a worker from starting it before the verdict is committed.
        if queued.update(step=""):
            queued.filter(due__gt=due).update(due=due)
        else:
            Learning.objects.create(corpus=corpus, due=due)
