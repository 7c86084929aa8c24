"""The evaluation, and the block weights that it fitted."""

from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render

from corpus.access import CorpusRequest, corpus_view, go_back
from corpus.models import Role
from review import params
from review.calibration import profile_choices
from review.calibration.evaluation.reports import latest_complete, queue_evaluation
from review.calibration.evaluation.serializers import EvaluationSerializer, without_pairs
from review.calibration.named_pairs import named
from review.calibration.views import analysed
from review.decisions.history import last_in_force
from review.models import Evaluation
from review.pair_panel import PARTS
from similarity import profiles
from similarity.engine.calibration import block_weights


@corpus_view(get=Role.VIEWER)
@analysed
def evaluation(request: CorpusRequest) -> HttpResponse:
    context = _context(request)
    if (report := context["report"]) and (families := report["families"]):
        for name in ("merge_examples", "split_examples"):
            context[name] = named(
                (one["a"], one["b"], one["score"], name == "split_examples") for one in families[name]
            )
    if report and (counts := report["pairs"]):
        context["is_rough"] = (
            min(counts["redundant"], counts["pairs"] - counts["redundant"]) < block_weights.LEAST_OF_EACH
        )
    return render(request, "calibration/evaluation.html", context)


@corpus_view(get=Role.VIEWER)
@analysed
def weights(request: CorpusRequest) -> HttpResponse:
    corpus, context = request.corpus, _context(request)
    report, present = context["report"], profiles.weights_of(corpus)
    trial = report["weights"] if report and not context["has_new_profile"] else None
    context |= {
        "trial": trial,
        "is_offered": bool(profile_choices.offered_weights(corpus, context["evaluation"])),
        "rows": [
            (PARTS[block], default, present[block], trial and trial["weights"][block])
            for block, default in profile_choices.DEFAULT_WEIGHTS.items()
        ],
        "is_default": present == profile_choices.DEFAULT_WEIGHTS,
        "last": last_in_force(corpus, profile_choices.KIND),
        "limits": block_weights,
    }
    return render(request, "calibration/weights.html", context)


@corpus_view(post=Role.EDITOR)
def evaluate(request: CorpusRequest) -> HttpResponseBase:
    asked = params.read(EvaluationSerializer, request.POST)
    queue_evaluation(request.corpus, asked.get("split", Evaluation.Split.FAMILY))
    return go_back(request)


def _context(request: CorpusRequest) -> dict[str, Any]:
    corpus = request.corpus
    # First, so that a job which ends meanwhile is still waited for.
    latest = corpus.evaluations.defer("report").order_by("pk").last()
    complete, present = latest_complete(corpus), profiles.target(corpus)
    report = complete.report if complete else None
    return {
        "evaluation": complete,
        "latest": latest,
        "report": without_pairs(report) if report and request.member.is_blind else report,
        "has_new_profile": report and present and report["profile"] != present.number,
        "has_new_verdicts": complete and corpus.verdicts.filter(created__gt=complete.created).exists(),
        "splits": [
            (Evaluation.Split.FAMILY, "Each fifth of the pairs in turn"),
            (Evaluation.Split.TIME, "The latest verdicts"),
        ],
    }
