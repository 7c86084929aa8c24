from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from corpus.access import CorpusRequest, corpus_view, go_back
from corpus.models import Revision, Role
from review.models import Batch, Screened
from review.paging import page_of
from review.params import read
from review.screening import batches, serializers, taking
from review.screening.judging import Limit
from review.toasts import announce
from review.transfer.import_views import LANGUAGES

_SECTIONS_NAMED = 3


@corpus_view(get=Role.EDITOR, post=Role.EDITOR)
def screening(request: CorpusRequest) -> HttpResponseBase:
    corpus = request.corpus
    if request.method == "POST":
        uploads = [file for file in request.FILES.getlist("files") if file.name]
        given = read(serializers.DraftsInput, request.POST.dict() | {"files": uploads})
        files = batches.read(corpus, serializers.sources_of(given), given["language"])
        return redirect(batches.screen(corpus, request.user, files, given["section"]))
    context = {
        "limit": Limit.of(corpus),
        "most": batches.MAX_IN_A_REQUEST,
        "languages": sorted(LANGUAGES.items(), key=lambda item: item[1]),
        "titles": corpus.sections.values_list("title", flat=True),
        "page": page_of(request, corpus.batches.select_related("user").order_by("-id"), 10),
    }
    return render(request, "screening/screening.html", context)


@corpus_view(get=Role.EDITOR)
def batch(request: CorpusRequest, batch_id: int) -> HttpResponse:
    shown = get_object_or_404(request.corpus.batches, pk=batch_id)
    show = request.GET.get("show", "")
    drafts = shown.drafts.filter(passed=show == "passed") if show in ("passed", "failed") else shown.drafts.all()
    page = page_of(request, drafts.order_by("number"))
    lines = _lines(shown, list(page))
    homes = Counter(line["exercise"]["section"] for line in lines if line["exercise"])
    context = {
        "batch": shown,
        "passed": shown.size - shown.failed,
        "show": show,
        "page": page,
        "lines": lines,
        "grown": taking.sections_of(shown)[:_SECTIONS_NAMED],
        "can_import": not all(line["is_imported"] for line in lines),
        "needs_section": shown.drafts.filter(record__section="").exists(),
        "likely_section": max(homes, key=homes.__getitem__, default=""),
        "titles": request.corpus.sections.values_list("title", flat=True),
    }
    return render(request, "screening/batch.html", context)


@corpus_view(post=Role.EDITOR)
def take(request: CorpusRequest, batch_id: int) -> HttpResponseBase:
    asked: dict[str, Any] = {"section": request.POST.get("section", "")}
    if "all" not in request.POST:
        asked["numbers"] = request.POST.getlist("numbers")
    shown = get_object_or_404(request.corpus.batches, pk=batch_id)
    announce(request, taking.take(shown, request.user, **read(serializers.TakingInput, asked)))
    return go_back(request)


def _lines(batch: Batch, drafts: Sequence[Screened]) -> list[dict[str, Any]]:
    """Each draft beside the words that it was compared with at the time."""
    done = taking.imported(drafts)
    revisions = Revision.objects.in_bulk([near["revision"] for one in drafts if (near := one.nearest["exercise"])])
    numbers = [near["number"] for one in drafts if (near := one.nearest["draft"])]
    rivals = dict(batch.drafts.filter(number__in=numbers).values_list("number", "record"))
    lines = []
    for draft in drafts:
        exercise, rival = draft.nearest["exercise"], draft.nearest["draft"]
        lines.append(
            {
                "draft": draft,
                "record": batches.record_of(draft.record),
                "is_imported": draft.number in done,
                "exercise": exercise and exercise | {"content": revisions[exercise["revision"]].content},
                "rival": rival and rival | {"content": batches.record_of(rivals[rival["number"]]).content},
                "family": draft.nearest["family"],
            }
        )
    return lines
