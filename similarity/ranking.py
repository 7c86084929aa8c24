"""The pair model that orders a corpus's queue."""

from collections.abc import Sequence

import numpy as np
from django.db import transaction

from corpus.bulk import among, batches, tune_connection, update_column
from corpus.models import Corpus
from similarity.engine.pairs.priority import PairModel, shipped
from similarity.models import Family, Pair, Ranking
from similarity.pairs import rank_of, refold

_PAIRS_AT_ONCE = 2000
_FAMILIES_AT_ONCE = 300


def model_of(corpus: Corpus) -> PairModel:
    """The corpus's own, unless it has none for today's signals."""
    stored = Ranking.objects.filter(corpus=corpus).values_list("model", flat=True).first()
    own = PairModel.from_json(stored) if stored else None
    return own if own and own.names == shipped().names else shipped()


def signal_rows(stored: Sequence[bytes | memoryview]) -> np.ndarray:
    """A matrix from the `signals` of pairs or verdicts."""
    return np.frombuffer(b"".join(stored), np.float32).reshape(len(stored), len(shipped().names))


def rerank(corpus: Corpus) -> None:
    """Order the stored pairs by the model in use, in transactions that are too short to hold a verdict up."""
    tune_connection()
    model = model_of(corpus)
    pairs = Pair.objects.filter(corpus=corpus)
    for some in batches(sorted(pairs.values_list("pk", flat=True)), _PAIRS_AT_ONCE):
        rows = list(Pair.objects.filter(pk__in=among(some)).values_list("pk", "kind", "signals"))
        priorities = model.priority(signal_rows([signals for *_, signals in rows])).tolist()
        ranked = [(pk, kind, priority) for (pk, kind, _), priority in zip(rows, priorities, strict=True)]
        with transaction.atomic():
            corpus.lock()
            update_column(Pair, "priority", {pk: priority for pk, _, priority in ranked})
            update_column(Pair, "rank", {pk: rank_of(kind, priority) for pk, kind, priority in ranked})
    for some in batches(list(Family.objects.filter(corpus=corpus).values_list("pk", flat=True)), _FAMILIES_AT_ONCE):
        with transaction.atomic():
            corpus.lock()
            refold(some)
