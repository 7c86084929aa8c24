"""The ways of ranking pairs that stand side by side. To add one, write its function and list it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from review.calibration.evaluation.bench import Bench
from review.decisions.priority import signal_rows
from similarity import embeddings
from similarity.engine.calibration import metrics
from similarity.engine.pairs import priority
from similarity.engine.scores.profile import BLOCKS


class Scorer(NamedTuple):
    name: str
    title: str
    # A score for each pair, with NaN for one that it cannot score fairly. None where it is not available.
    scores: Callable[[Bench], np.ndarray | None]


def _signals(bench: Bench) -> np.ndarray:
    return signal_rows([found.signals for found in bench.comparisons])


def _adapted(bench: Bench) -> np.ndarray:
    """Never the corpus's own model, which has seen these very verdicts."""
    signals, truth = _signals(bench), bench.redundant
    return metrics.held_out(
        bench.folds, len(truth), lambda rows: priority.adapt(signals[rows], truth[rows]).priority(signals)
    )


def _embedded(bench: Bench) -> np.ndarray | None:
    if not embeddings.is_available():
        return None
    firsts, seconds = ([bench.texts.contents[row] for row in rows] for rows in bench.rows.T.tolist())
    return embeddings.pair_scores(firsts, seconds)


SCORERS = [
    Scorer("words", "Words alone", lambda bench: bench.cosines.values[:, BLOCKS.index("words")].round(6)),
    Scorer("score", "The score", lambda bench: bench.scores),
    Scorer("priority", "Review order, as it comes", lambda bench: priority.shipped().priority(_signals(bench))),
    Scorer("adapted", "Review order, learnt from verdicts", _adapted),
    Scorer("embeddings", "Sentence embeddings", _embedded),
]
