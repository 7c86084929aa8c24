"""The threshold's pages, and an owner's actions on them."""

from dataclasses import asdict
from functools import wraps
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from corpus.access import CorpusRequest, View, corpus_view, go_back
from corpus.models import Role
from review import params
from review.calibration import near_misses, profile_choices, serializers, thresholds
from review.calibration.named_pairs import Named, named
from review.calibration.summary import distribution, summary
from review.decisions import settlements
from review.decisions.history import last_in_force
from review.pagination import page_of
from review.sample.estimates import DEFAULT_TARGET, Estimates
from review.toasts import announce
from similarity.models import Profile

TARGETS = (0.7, 0.8, 0.9, 0.95, 0.99)
DISTANCES = (0.02, 0.05, 0.1)
_NAMED = 5
_DOTS = 3000


def analysed(view: View) -> View:
    """Until there are scores, the page says so."""

    @wraps(view)
    def checked(request: CorpusRequest) -> HttpResponseBase:
        if request.corpus.profiles.filter(state=Profile.State.ACTIVE).exists():
            return view(request)
        return render(request, "calibration/unanalysed.html")

    return checked


@corpus_view(get=Role.VIEWER)
@analysed
def calibration(request: CorpusRequest) -> HttpResponse:
    asked = params.read(serializers.CalibrationQuery, request.GET)
    estimates = Estimates.of(request.corpus)
    if estimates.evidence and "target" not in request.GET:
        asked["target"] = estimates.evidence.target
    context = summary(request.member, estimates, **asked)
    context |= {
        "unsettled": settlements.unsettled(request.member).count(),
        "has_unjudged": estimates.unjudged.any(),
        "target": asked["target"],
        "targets": sorted({*TARGETS, asked["target"]}),
        "overlap": estimates.margin,
        "broken": _named(context.get("breaks", [])),
        "refit_broken": _named(context.get("refit_breaks", [])),
        "last": last_in_force(request.corpus, thresholds.KIND),
    }
    return render(request, "calibration/threshold.html", context)


@corpus_view(get=Role.VIEWER)
@analysed
def statistics(request: CorpusRequest) -> HttpResponse:
    estimates = Estimates.of(request.corpus)
    context = summary(request.member, estimates, DEFAULT_TARGET) | {"as_table": "table" in request.GET}
    if not request.member.is_blind:
        drafts, extremes = near_misses.draft_scores(request.corpus, estimates.profile), estimates.extremes or ()
        curve = [point for point in estimates.curve if point.precision or point.recall]
        dots = dict.fromkeys([*estimates.judged.pairs[-_DOTS:], *extremes])
        context |= {
            "overlap": estimates.margin,
            "extremes": _named(extremes),
            "drafts": len(drafts),
            "failing_drafts": sum(score >= request.corpus.threshold for score in drafts),
            "ranges": [row for row in distribution(estimates, drafts) if row["true"] or row["false"] or row["drafts"]],
            "curve": curve,
            "chart": {
                "threshold": request.corpus.threshold,
                "pairs": [(pair.a_id, pair.b_id, pair.score, pair.redundant) for pair in dots],
                "extremes": [pair.score for pair in extremes],
                "drafts": drafts,
                "curve": [asdict(point) for point in curve],
            },
        }
    return render(request, "calibration/statistics.html", context)


@corpus_view(get=Role.VIEWER)
@analysed
def misses(request: CorpusRequest) -> HttpResponse:
    asked = params.read(serializers.NearMissQuery, request.GET)
    ids, has_more = near_misses.nearest(request.corpus, **asked)
    page = page_of(request, ids)
    context = {
        "has_more": has_more,
        "page": page,
        "pairs": near_misses.with_distances(request.corpus, page),
        "within": asked["within"],
        "distances": sorted({*DISTANCES, asked["within"]}),
    }
    return render(request, "calibration/near_misses.html", context)


@corpus_view(post=Role.OWNER)
def apply(request: CorpusRequest) -> HttpResponseBase:
    asked = params.read(serializers.ApplySerializer, request.POST)
    announce(request, thresholds.apply_recommended(request.member, **asked))
    return go_back(request)


@corpus_view(post=Role.OWNER)
def set_by_hand(request: CorpusRequest) -> HttpResponseBase:
    asked = params.read(serializers.ByHandSerializer, request.POST)
    announce(request, thresholds.set_by_hand(request.member, **asked))
    return redirect("calibration", request.corpus.pk)


@corpus_view(post=Role.OWNER)
def unpin(request: CorpusRequest) -> HttpResponseBase:
    announce(request, thresholds.unpin(request.member))
    return go_back(request)


@corpus_view(post=Role.OWNER)
def adopt_weights(request: CorpusRequest) -> HttpResponseBase:
    asked = params.read(serializers.AdoptWeightsSerializer, request.POST)
    announce(request, profile_choices.adopt_weights(request.member, **asked))
    return go_back(request)


@corpus_view(post=Role.OWNER)
def answer_refit(request: CorpusRequest) -> HttpResponseBase:
    asked = params.read(serializers.RefitAnswerSerializer, request.POST)
    announce(request, profile_choices.answer_refit(request.member, **asked))
    return go_back(request)


def _named(pairs: Any) -> list[Named]:
    return named((pair.a_id, pair.b_id, pair.score, pair.redundant) for pair in pairs[:_NAMED])
