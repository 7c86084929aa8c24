"""The findings as one person may see them, for the pages and the API alike."""

from typing import Any

import numpy as np

from corpus.models import Member
from review.calibration.findings import Findings
from review.calibration.learning import ask_for_scores
from review.calibration.thresholds import source_of
from review.decisions.evidence import Break
from similarity.engine.calibration.estimating import steps_of

_RANGES = 20


def summary(member: Member, findings: Findings, target: float, threshold: float | None = None) -> dict[str, Any]:
    """Figures at other thresholds would tell a reviewer who labels blind how single pairs were judged."""
    corpus, judged, pinned = member.corpus, findings.judged, findings.evidence
    for_all = {
        "threshold": corpus.threshold,
        "origin": source_of(corpus),
        "profile": findings.profile.number,
        "weights": findings.profile.weights,
        "evidence": pinned,
        "judged": len(judged.pairs) + len(judged.unscored),
        "unscored": len(judged.unscored),
        "scoring_error": ask_for_scores(corpus, findings.profile) if judged.unscored else "",
        "lacking": findings.lacking,
        "drawn": findings.drawn,
        "bands": findings.bands,
        "estimate": findings.at(corpus.threshold),
    }
    if member.is_blind:
        return for_all
    recommended, extremes = findings.recommended(target), findings.extremes
    return for_all | {
        "recommended": recommended and findings.preview(recommended.threshold),
        "preview": threshold and findings.preview(threshold),
        "weakest_true": extremes and extremes[0],
        "strongest_false": extremes and extremes[1],
        "margin": findings.margin and findings.margin.width,
        "breaks": findings.breaks(corpus.threshold),
        "refit_breaks": [Break(*row) for row in pinned.held_breaks] if pinned and pinned.refit_waits else [],
    }


def distribution(findings: Findings, drafts: list[float]) -> list[dict[str, Any]]:
    """True matches, false matches and drafts, counted in equal ranges of scores."""
    labels = findings.judged.labels
    columns = {"true": labels.scores[labels.redundant], "false": labels.scores[~labels.redundant], "drafts": drafts}
    counts = {
        name: np.bincount(np.minimum(steps_of(scores) * _RANGES // 100, _RANGES - 1), minlength=_RANGES).tolist()
        for name, scores in columns.items()
    }
    return [
        {"low": row / _RANGES, "high": (row + 1) / _RANGES} | {name: counts[name][row] for name in counts}
        for row in range(_RANGES)
    ]
