from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.api import CorpusAPIView
from corpus.formats.errors import FormatError
from corpus.models import Exercise, Role, Rule
from review.decisions import opinions, settlements
from review.decisions.lookup import pair_or_404
from review.decisions.verdicts import Judgement
from review.labelling import agreement, answers, assignments, cards, contradictions, rule, stale, verdict_list, views
from review.labelling import serializers as shapes
from review.labelling.desk_views import section_of
from review.params import checked
from review.serializers import ActionSerializer


class _Listing(CorpusAPIView):
    filter_backends = []

    def page(self, items: Any) -> list[Any]:
        return list(self.paginate_queryset(items) or [])

    def respond(self, page: Any) -> Response:
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    def section(self) -> Any:
        return section_of(
            self.corpus, checked(shapes.SectionFilterSerializer, self.request.query_params).get("section")
        )


class Deal(CorpusAPIView):
    """Get your next pairs to label, to sample, to confirm or to settle. They are held for you for five minutes."""

    roles = {"POST": Role.REVIEWER}
    serializer_class = shapes.DealRequestSerializer

    @extend_schema(responses=shapes.DealSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        asked = self.valid()
        asked["section"] = section_of(self.corpus, asked.get("section"))
        dealt = assignments.deal(self.member, **asked)
        shown = cards.cards(self.member, asked["mode"], dealt.turns)
        return Response(shapes.DealSerializer({"turns": shown, "left": dealt.left, "skipped": dealt.skipped}).data)


class Answer(CorpusAPIView):
    roles = {"POST": Role.REVIEWER, "DELETE": Role.REVIEWER}
    serializer_class = shapes.AnswerSerializer

    @extend_schema(responses={201: shapes.AnsweredSerializer})
    def post(self, request: Request, turn_id: int, **_: Any) -> Response:
        """Save your verdict on a dealt pair, and get its score and everybody's verdicts."""
        turn = answers.turn_or_404(self.member, turn_id)
        action = answers.answer(self.member, turn, **self.valid())
        return Response(
            shapes.AnsweredSerializer(cards.revealed(self.member, turn) | {"action": action}).data, status=201
        )

    def delete(self, request: Request, turn_id: int, **_: Any) -> Response:
        """Undo your verdict on a dealt pair, or its skipping."""
        answers.take_back(self.member, answers.turn_or_404(self.member, turn_id))
        return Response(status=204)


class Skip(CorpusAPIView):
    """Leave a dealt pair to the others."""

    roles = {"POST": Role.REVIEWER}

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, turn_id: int, **_: Any) -> Response:
        answers.skip(answers.turn_or_404(self.member, turn_id))
        return Response(status=204)


class Stale(_Listing):
    """The stale verdicts that are yours to confirm."""

    roles = {"GET": Role.REVIEWER}
    serializer_class = shapes.ListedVerdictSerializer

    @extend_schema(parameters=[shapes.SectionFilterSerializer], responses=serializer_class(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        return self.respond(
            verdict_list.in_full(self.page(list(stale.to_confirm(self.member, self.section()).values())))
        )


class Disputes(_Listing):
    """Pairs that reviewers disagree on, or that one was unsure of."""

    roles = {"GET": Role.REVIEWER}
    serializer_class = shapes.DisputeSerializer

    @extend_schema(parameters=[shapes.SectionFilterSerializer], responses=serializer_class(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        keys = self.page(settlements.unsettled(self.member, self.section()).values_list("a_id", "b_id"))
        exercises = Exercise.objects.select_related("revision").in_bulk({pk for key in keys for pk in key})
        verdicts = opinions.on_pairs(self.member, keys)
        return self.respond([{"a": exercises[a], "b": exercises[b], "verdicts": verdicts[a, b]} for a, b in keys])


class Settle(CorpusAPIView):
    """Save a verdict that overrules the earlier ones on this pair."""

    roles = {"POST": Role.REVIEWER}
    serializer_class = shapes.SettlementSerializer

    @extend_schema(responses={201: ActionSerializer}, operation_id="settle_pair")
    def post(self, request: Request, a_id: int, b_id: int, **_: Any) -> Response:
        (a, b), given = pair_or_404(self.corpus, a_id, b_id), self.valid()
        seen, last_seen = tuple(given.pop("seen", ())), given.pop("last_seen", None)
        action = settlements.settle(self.member, Judgement(a, b, **given), seen, last_seen)
        return Response(ActionSerializer(action).data, status=201)


class Contradictions(_Listing):
    roles = {"GET": Role.REVIEWER, "POST": Role.REVIEWER}
    serializer_class = shapes.ContradictionSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        """Verdicts that cannot all hold: A = B and B = C, but A ≠ C."""
        return self.respond(contradictions.described(self.member, self.page(contradictions.find(self.member))))

    @extend_schema(request=shapes.UpholdSerializer, responses=ActionSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        """Let a contradiction stand."""
        action = contradictions.uphold(self.member, **checked(shapes.UpholdSerializer, request.data))
        return Response(ActionSerializer(action).data)


class Labels(_Listing):
    """The verdicts that you may see, newest first."""

    roles = {"GET": Role.VIEWER}
    serializer_class = shapes.ListedVerdictSerializer

    @extend_schema(parameters=[shapes.VerdictFilterSerializer], responses=serializer_class(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        filters = checked(shapes.VerdictFilterSerializer, request.query_params)
        verdicts = verdict_list.narrowed(opinions.visible(self.member), **filters)
        return self.respond(verdict_list.in_full(self.page(verdicts.values_list("pk", flat=True))))


class ExportLabels(CorpusAPIView):
    """The verdicts that you may see, as a file."""

    roles = {"GET": Role.VIEWER}

    @extend_schema(parameters=[shapes.LabelExportSerializer], responses={(200, "*/*"): OpenApiTypes.BINARY})
    def get(self, request: Request, **_: Any) -> HttpResponse:
        return views.download(self.member, **checked(shapes.LabelExportSerializer, request.query_params))


class ImportLabels(CorpusAPIView):
    """Add verdicts from a file, all or nothing. A 400 lists each bad row under `problems`."""

    roles = {"POST": Role.EDITOR}
    parser_classes = [MultiPartParser]
    serializer_class = shapes.LabelUploadSerializer

    @extend_schema(responses=shapes.LabelImportSerializer)
    def post(self, request: Request, **_: Any) -> Response:
        try:
            return Response(shapes.LabelImportSerializer(views.upload(self.member, **self.valid())).data)
        except FormatError as error:
            problems = [problem._asdict() for problem in getattr(error, "problems", [])]
            return Response({"detail": str(error), "problems": problems}, status=400)


class Agreements(_Listing):
    """How often each two reviewers agree on whether a pair is redundant."""

    roles = {"GET": Role.VIEWER}
    serializer_class = shapes.AgreementSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, **_: Any) -> Response:
        return self.respond(self.page(agreement.between_reviewers(self.member)))


class Rules(CorpusAPIView, ListAPIView[Rule]):
    """The versions of the written rule, newest first. The first that is not withdrawn applies."""

    roles = {"GET": Role.VIEWER, "POST": Role.EDITOR}
    serializer_class = shapes.RuleSerializer
    filterset_fields = ["version", "withdrawn"]

    def get_queryset(self) -> QuerySet[Rule]:
        return rule.versions(self.corpus)

    @extend_schema(request=shapes.RuleTextSerializer, responses={201: ActionSerializer})
    def post(self, request: Request, **_: Any) -> Response:
        """Write a new version."""
        action = rule.rewrite(self.member, **checked(shapes.RuleTextSerializer, request.data))
        return Response(ActionSerializer(action).data, status=201)
