"""How the threshold, the scorers and the families do on labelled pairs. Every pair counts once."""

from typing import Any

import numpy as np
from django.conf.locale import LANG_INFO

from corpus.errors import Refused
from corpus.models import Exercise
from review.calibration.evaluation.bench import Bench
from review.calibration.evaluation.scorers import SCORERS, Scorer
from similarity.engine.calibration.metrics import average_precision, recall_at
from similarity.engine.language.pipelines import base_language
from similarity.engine.pairs.kinds import Difference

AT_PRECISION = 0.9
_EXAMPLES = 10
_DIFFERENCES = {
    Difference.NUMBER: "Changed number",
    Difference.NEGATION: "Changed negation",
    Difference.ANSWER: "Changed answer",
}


def at_threshold(bench: Bench, where: np.ndarray | slice = slice(None)) -> dict[str, Any]:
    flagged, truth = bench.scores[where] >= bench.corpus.threshold, bench.redundant[where]
    hits = int((flagged & truth).sum())
    return {
        "pairs": len(truth),
        "redundant": int(truth.sum()),
        "false_matches": int(flagged.sum()) - hits,
        "misses": int(truth.sum()) - hits,
        "precision": hits / int(flagged.sum()) if flagged.any() else None,
        "recall": hits / int(truth.sum()) if truth.any() else None,
    }


def slices(bench: Bench) -> list[dict[str, Any]]:
    differences = np.array([int(found.differences) for found in bench.comparisons])
    masks = {(str(bit.name).lower(), title): differences & int(bit) > 0 for bit, title in _DIFFERENCES.items()}
    languages = np.array([base_language(content.language) for content in bench.texts.contents])[bench.rows]
    for language in np.unique(languages).tolist():
        title = str(LANG_INFO.get(language, {}).get("name", language))
        masks[f"language:{language}", title] = (languages == language).any(axis=1)
    return [{"name": name, "title": title} | at_threshold(bench, mask) for (name, title), mask in masks.items()]


def scorers(bench: Bench) -> dict[str, Any]:
    """One that fails, such as a model that cannot be downloaded, costs only its own row."""
    found, remarks = {}, []
    for scorer in SCORERS:
        try:
            scores = scorer.scores(bench)
        except Refused as refusal:
            remarks.append(f"{scorer.title}: {refusal}")
            continue
        if scores is not None and np.isnan(scores).all():
            remarks.append(f"{scorer.title}: the judged pairs are too closely linked to set some aside for a test.")
        elif scores is not None:
            found[scorer] = scores
    return {"scorers": _side_by_side(bench, found), "remarks": remarks}


def _side_by_side(bench: Bench, found: dict[Scorer, np.ndarray]) -> list[dict[str, Any]]:
    """All on the same pairs: after a split by time, those are the latest."""
    common = ~np.isnan(list(found.values())).any(axis=0)
    truth = bench.redundant[common]
    if truth.all() or not truth.any():
        return []
    return [
        {
            "name": scorer.name,
            "title": scorer.title,
            "pairs": len(truth),
            "average_precision": average_precision(scores[common], truth),
            "recall_at_90": recall_at(AT_PRECISION, scores[common], truth),
        }
        for scorer, scores in found.items()
    ]


def families(bench: Bench) -> dict[str, Any]:
    """Of the pairs that could be in one family: active exercises of one section, or of two sections' families."""
    family_of = {pk: number for number, members in enumerate(bench.families) for pk in members}
    together = redundant = 0
    merges: list[dict[str, Any]] = []
    splits: list[dict[str, Any]] = []
    for pair, score in zip(bench.pairs, bench.scores.tolist(), strict=True):
        a, b = bench.exercises[pair.a_id], bench.exercises[pair.b_id]
        could_join = a.section_id == b.section_id or (a.pk in family_of and b.pk in family_of)
        if could_join and a.state == b.state == Exercise.State.ACTIVE:
            is_together = family_of.get(a.pk, -1) == family_of.get(b.pk, -2)
            together += is_together
            redundant += pair.redundant
            if is_together != pair.redundant:
                (merges if is_together else splits).append({"a": a.pk, "b": b.pk, "score": score})
    return {
        "together": together,
        "wrongful_merges": len(merges),
        "redundant": redundant,
        "wrongful_splits": len(splits),
        "merge_examples": _highest(merges),
        "split_examples": _highest(splits),
    }


def _highest(pairs: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return sorted(pairs, key=lambda pair: -pair["score"])[:_EXAMPLES]
