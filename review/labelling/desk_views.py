"""The labelling page in its four modes, and what its script asks for."""

from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string

from corpus.access import CorpusRequest, corpus_view
from corpus.models import Corpus, Role, Section
from review.decisions import settlements
from review.decisions.evidence import is_measured
from review.decisions.verdicts import MEANINGS
from review.labelling import answers, assignments, cards
from review.labelling.assignments import Mode
from review.labelling.serializers import AnswerSerializer, DealRequestSerializer, SectionFilterSerializer
from review.params import read
from review.sample import draws


def section_of(corpus: Corpus, section_id: int | None) -> Section | None:
    return get_object_or_404(corpus.sections, pk=section_id) if section_id else None


@corpus_view(get=Role.REVIEWER)
def label(request: CorpusRequest) -> HttpResponse:
    mode = {"sample": Mode.SAMPLE, "stale": Mode.STALE}.get(request.GET.get("mode", ""), Mode.QUEUE)
    return _desk(request, "labelling/label.html", mode, labels=MEANINGS, is_measured=is_measured(request.corpus))


@corpus_view(get=Role.REVIEWER)
def settle(request: CorpusRequest) -> HttpResponse:
    return _desk(request, "labelling/settle.html", Mode.SETTLING, labels=settlements.FINAL_LABELS)


def _desk(request: CorpusRequest, template: str, mode: str, **context: Any) -> HttpResponse:
    corpus = request.corpus
    context |= {
        "mode": str(mode),
        "section": section_of(corpus, read(SectionFilterSerializer, request.GET).get("section")),
        "rule": corpus.rule,
        "reasons": cards.REASONS,
        "analysed": corpus.results.filter(current=True).exists(),
        "hold_minutes": assignments.HOLD.seconds // 60,
    }
    return render(request, template, context)


@corpus_view(post=Role.REVIEWER)
def deal(request: CorpusRequest) -> JsonResponse:
    asked = read(DealRequestSerializer, request.POST)
    asked["section"] = section_of(request.corpus, asked.get("section"))
    dealt = assignments.deal(request.member, **asked)
    shown = [
        {
            "turn": card.turn.pk,
            "pair": f"{card.turn.a_id}-{card.turn.b_id}",
            "html": render_to_string("labelling/card.html", {"card": card, "request": request}),
            "earlier": card.earlier
            and {name: getattr(card.earlier, name) for name in ("label", "direction", "reason")},
        }
        for card in cards.cards(request.member, asked["mode"], dealt.turns)
    ]
    stock = {"left": dealt.left, "skipped": dealt.skipped, "rule": request.corpus.rule.version}
    return JsonResponse({"cards": shown} | stock | _sample_progress(request.corpus, asked["mode"]))


@corpus_view(post=Role.REVIEWER)
def answer(request: CorpusRequest, turn_id: int) -> JsonResponse:
    turn = answers.turn_or_404(request.member, turn_id)
    answers.answer(request.member, turn, **read(AnswerSerializer, request.POST))
    html = render_to_string("labelling/judged.html", cards.revealed(request.member, turn), request)
    return JsonResponse({"html": html} | _sample_progress(request.corpus, turn.origin))


@corpus_view(post=Role.REVIEWER)
def skip(request: CorpusRequest, turn_id: int) -> JsonResponse:
    answers.skip(answers.turn_or_404(request.member, turn_id))
    return JsonResponse({})


@corpus_view(post=Role.REVIEWER)
def take_back(request: CorpusRequest, turn_id: int) -> JsonResponse:
    turn = answers.turn_or_404(request.member, turn_id)
    answers.take_back(request.member, turn)
    return JsonResponse(_sample_progress(request.corpus, turn.origin))


def _sample_progress(corpus: Corpus, mode: str) -> dict[str, int | None]:
    return {"lacking": draws.lacking(corpus)} if mode == Mode.SAMPLE else {}
