from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render

from corpus.access import CorpusRequest, corpus_view, go_back
from corpus.models import Revision, Role
from review.languages import LANGUAGES
from review.models import Batch, Screened
from review.pagination import page_of
from review.params import read
from review.screening import accept_drafts, batches, deliveries, serializers
from review.toasts import announce

_SECTIONS_NAMED = 3
_TABS = {
    "": ("All", Q()),
    "failed": ("Fail", Q(passed=False)),
    "variants": ("Worth a look", Q(finding="variant")),
    "passed": ("Pass", Q(passed=True) & ~Q(finding="variant")),
}


@corpus_view(get=Role.EDITOR, post=Role.EDITOR)
def screening(request: CorpusRequest) -> HttpResponseBase:
    corpus = request.corpus
    if request.method == "POST":
        uploads = [file for file in request.FILES.getlist("files") if file.name]
        given = read(serializers.DraftsInput, request.POST.dict() | {"files": uploads})
        files = batches.read(serializers.sources_of(given), given["language"])
        return redirect(batches.screen(corpus, request.user, files, given["section"]))
    context = {
        "most": batches.MAX_IN_A_REQUEST,
        "languages": sorted(LANGUAGES.items(), key=lambda item: item[1]),
        "titles": corpus.sections.values_list("title", flat=True),
        "page": page_of(request, corpus.batches.select_related("user").order_by("-id"), 10),
    }
    return render(request, "screening/screening.html", context)


@corpus_view(get=Role.EDITOR)
def batch(request: CorpusRequest, batch_id: int) -> HttpResponse:
    shown = get_object_or_404(request.corpus.batches, pk=batch_id)
    show = asked if (asked := request.GET.get("show", "")) in _TABS else ""
    page = page_of(request, shown.drafts.filter(_TABS[show][1]).order_by("number"))
    lines = _lines(shown, list(page))
    homes = Counter(line["exercise"]["section"] for line in lines if line["exercise"])
    counts = {name: shown.drafts.filter(which).count() for name, (_, which) in _TABS.items()}
    waiting = accept_drafts.waiting(shown)
    context = {
        "batch": shown,
        "counts": counts,
        "tabs": [(name, title, counts[name]) for name, (title, _) in _TABS.items() if counts[name]],
        "show": show,
        "page": page,
        "lines": lines,
        "grown": accept_drafts.sections_of(shown)[:_SECTIONS_NAMED],
        "can_import": waiting.exists(),
        "ticked": waiting.filter(ticked=True).count(),
        "needs_section": waiting.filter(record__section="").exists(),
        "likely_section": max(homes, key=homes.__getitem__, default=""),
        "titles": request.corpus.sections.values_list("title", flat=True),
    }
    return render(request, "screening/batch.html", context)


@corpus_view(post=Role.EDITOR)
def ticks(request: CorpusRequest, batch_id: int) -> HttpResponse:
    shown = _ticked(request, batch_id)
    return JsonResponse({"ticked": accept_drafts.waiting(shown).filter(ticked=True).count()})


@corpus_view(post=Role.EDITOR)
def accept(request: CorpusRequest, batch_id: int) -> HttpResponseBase:
    shown = _ticked(request, batch_id)
    section = read(serializers.AcceptInput, {"section": request.POST.get("section", "")})["section"]
    try:
        announce(request, accept_drafts.accept(shown, request.user, section=section))
    except accept_drafts.FoundAgain as news:
        # The page is loaded anew, to show them.
        messages.warning(request, str(news))
    return go_back(request)


@corpus_view(get=Role.EDITOR)
def download(request: CorpusRequest, batch_id: int) -> HttpResponse:
    shown = get_object_or_404(request.corpus.batches, pk=batch_id)
    return deliveries.download(shown, read(serializers.DownloadQuery, request.GET)["table"])


def _ticked(request: CorpusRequest, batch_id: int) -> Batch:
    """The batch, once the ticks of the posted page are stored."""
    shown = get_object_or_404(request.corpus.batches, pk=batch_id)
    given = read(serializers.TicksInput, {name: request.POST.getlist(name) for name in ("shown", "numbers")})
    accept_drafts.tick(shown, given["shown"], given["numbers"])
    return shown


def _lines(batch: Batch, drafts: Sequence[Screened]) -> list[dict[str, Any]]:
    """Each draft beside the words that it was compared with at the time."""
    done = accept_drafts.imported(drafts)
    revisions = Revision.objects.in_bulk([near["revision"] for one in drafts if (near := one.nearest["exercise"])])
    numbers = [near["number"] for one in drafts if (near := one.nearest["draft"])]
    rivals = dict(batch.drafts.filter(number__in=numbers).values_list("number", "record"))
    lines = []
    for draft in drafts:
        exercise, rival = draft.nearest["exercise"], draft.nearest["draft"]
        exercise = exercise and exercise | {"content": revisions[exercise["revision"]].content}
        rival = rival and rival | {"content": batches.record_of(rivals[rival["number"]]).content}
        lines.append(
            {
                "draft": draft,
                "record": batches.record_of(draft.record),
                "is_imported": draft.number in done,
                "exercise": exercise,
                "other": rival if draft.nearest["decisive"] == "draft" else exercise,
                "family": draft.nearest["family"],
            }
        )
    return lines
