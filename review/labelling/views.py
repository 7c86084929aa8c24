"""The pages around labelling: contradictions, the list of verdicts, agreement and the rule."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from corpus.access import CorpusRequest, corpus_view, go_back
from corpus.formats.errors import FormatError
from corpus.formats.limits import MAX_FILE_BYTES
from corpus.models import Member, Role
from review.decisions import opinions, settlements
from review.decisions.lookup import pair_or_404
from review.decisions.verdicts import MEANINGS, Judgement
from review.downloads import attachment
from review.labelling import agreement, contradictions, label_export, label_import, rule, verdict_list
from review.labelling import serializers as shapes
from review.models import Label
from review.models.verdicts import ORIGIN_TITLES
from review.pagination import page_of
from review.params import read
from review.toasts import announce

_PROBLEMS_SHOWN = 1000


@corpus_view(get=Role.REVIEWER, post=Role.REVIEWER)
def contradicted(request: CorpusRequest) -> HttpResponseBase:
    if request.method == "POST":
        announce(request, contradictions.uphold(request.member, **read(shapes.UpholdSerializer, request.POST)))
        return go_back(request)
    page = page_of(request, contradictions.find(request.member), 1)
    context = {
        "page": page,
        "found": contradictions.described(request.member, list(page)),
        "labels": settlements.FINAL_LABELS,
    }
    return render(request, "labelling/contradictions.html", context)


@corpus_view(post=Role.REVIEWER)
def settle_pair(request: CorpusRequest, a_id: int, b_id: int) -> HttpResponseBase:
    a, b = pair_or_404(request.corpus, a_id, b_id)
    given = read(shapes.SettlementSerializer, request.POST)
    seen, last_seen = tuple(given.pop("seen", ())), given.pop("last_seen", None)
    announce(request, settlements.settle(request.member, Judgement(a, b, **given), seen, last_seen))
    return go_back(request)


@corpus_view(get=Role.VIEWER)
def labels(request: CorpusRequest) -> HttpResponse:
    corpus, filters = request.corpus, read(shapes.VerdictFilterSerializer, request.GET)
    page = page_of(
        request, verdict_list.narrowed(opinions.visible(request.member), **filters).values_list("pk", flat=True)
    )
    names = User.objects.filter(pk__in=corpus.verdicts.values("reviewer")).order_by("username")
    choices: list[tuple[str, str, Any]] = [
        ("label", "Any verdict", Label.choices),
        ("reviewer", "Anybody", names.values_list("username", "username")),
        ("status", "Old or current", verdict_list.Status.choices),
        ("origin", "Given anywhere", ORIGIN_TITLES.items()),
    ]
    context = {
        "page": page,
        "verdicts": verdict_list.in_full(list(page)),
        "filters": filters,
        "is_filtered": any(filters.values()),
        "choices": [(name, blank, dict(each), filters.get(name)) for name, blank, each in choices],
    }
    return render(request, "labelling/labels.html", context)


@corpus_view(get=Role.VIEWER)
def export_labels(request: CorpusRequest) -> HttpResponse:
    return download(request.member, **read(shapes.LabelExportSerializer, request.GET))


def download(member: Member, format: str, **filters: Any) -> HttpResponse:
    data = label_export.export(member.corpus, format, member, **filters)
    return attachment(data, f"{member.corpus} verdicts", format)


@corpus_view(get=Role.EDITOR, post=Role.EDITOR)
def import_labels(request: CorpusRequest) -> HttpResponseBase:
    if request.method != "POST":
        return render(request, "labelling/import.html")
    given = read(shapes.LabelUploadSerializer, request.POST.dict() | request.FILES.dict())
    try:
        outcome = upload(request.member, **given)
    except FormatError as error:
        context = {"error": error, "problems": getattr(error, "problems", [])[:_PROBLEMS_SHOWN]}
        return render(request, "labelling/import.html", context)
    if outcome.added:
        announce(request, outcome.action, str(outcome))
    else:
        messages.info(request, str(outcome))
    return redirect("labels", request.corpus.pk)


def upload(member: Member, file: UploadedFile, skip_unmatched: bool) -> label_import.Outcome:
    data = file.read(MAX_FILE_BYTES + 1)
    return label_import.import_labels(member.corpus, member.user, str(file.name), data, skip_unmatched)


@corpus_view(get=Role.VIEWER)
def agreed(request: CorpusRequest) -> HttpResponse:
    context = {"found": agreement.between_reviewers(request.member), "labels": Label.labels, "fewest": agreement.FEWEST}
    return render(request, "labelling/agreement.html", context)


@corpus_view(get=Role.VIEWER, post=Role.EDITOR)
def written_rule(request: CorpusRequest) -> HttpResponseBase:
    if request.method == "POST":
        announce(request, rule.rewrite(request.member, **read(shapes.RuleTextSerializer, request.POST)))
        return redirect("rule", request.corpus.pk)
    current = request.corpus.rule
    page = page_of(request, rule.versions(request.corpus).exclude(pk=current.pk), 20)
    context = {"rule": current, "page": page, "meanings": MEANINGS, "max_length": rule.MAX_LENGTH}
    return render(request, "labelling/rule.html", context)
