"""The estimates as one person may see them, for the pages and the API alike."""

from typing import Any

import numpy as np

from corpus.models import Member
from review.calibration.learning_job import ask_for_scores
from review.calibration.thresholds import source_of
from review.decisions.evidence import Break
from review.sample.estimates import Estimates
from similarity.engine.calibration.estimators import steps_of

_RANGES = 20


def summary(member: Member, estimates: Estimates, target: float, threshold: float | None = None) -> dict[str, Any]:
    """Figures at other thresholds would tell a reviewer who labels blind how single pairs were judged."""
    corpus, judged, pinned = member.corpus, estimates.judged, estimates.evidence
    for_all = {
        "threshold": corpus.threshold,
        "origin": source_of(corpus),
        "profile": estimates.profile.number,
        "weights": estimates.profile.weights,
        "evidence": pinned,
        "judged": len(judged.pairs) + len(judged.unscored),
        "unscored": len(judged.unscored),
        "scoring_error": ask_for_scores(corpus, estimates.profile) if judged.unscored else "",
        "lacking": estimates.lacking,
        "drawn": estimates.drawn,
        "bands": estimates.bands,
        "estimate": estimates.at(corpus.threshold),
    }
    if member.is_blind:
        return for_all
    recommended, extremes = estimates.recommended(target), estimates.extremes
    return for_all | {
        "recommended": recommended and estimates.preview(recommended.threshold),
        "preview": threshold and estimates.preview(threshold),
        "weakest_true": extremes and extremes[0],
        "strongest_false": extremes and extremes[1],
        "margin": estimates.margin and estimates.margin.width,
        "breaks": estimates.breaks(corpus.threshold),
        "refit_breaks": [Break(*row) for row in pinned.held_breaks] if pinned and pinned.refit_waits else [],
    }


def distribution(estimates: Estimates, drafts: list[float]) -> list[dict[str, Any]]:
    """True matches, false matches and drafts, counted in equal ranges of scores."""
    labels = estimates.judged.labels
    columns = {"true": labels.scores[labels.redundant], "false": labels.scores[~labels.redundant], "drafts": drafts}
    counts = {
        name: np.bincount(np.minimum(steps_of(scores) * _RANGES // 100, _RANGES - 1), minlength=_RANGES).tolist()
        for name, scores in columns.items()
    }
    return [
        {"low": row / _RANGES, "high": (row + 1) / _RANGES} | {name: counts[name][row] for name in counts}
        for row in range(_RANGES)
    ]
