from collections import Counter
from typing import Any

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from corpus.access import CorpusRequest, corpus_view
from corpus.exporting.exports import FORMATS, OWN
from corpus.exporting.own_files import obstacle, own_files
from corpus.formats.writing import WRITERS
from corpus.models import Exercise, Role, Section
from corpus.wording import listed
from review.pagination import page_of
from review.params import read
from review.transfer import prepared_exports, reports, responses
from review.transfer.serializers import ScopeSerializer

# The losses read every exercise. Past this size the page comes first, and then asks for them and the change list.
_READ_AT_ONCE = 2000
# Past this one, a job makes the file and finds its losses.
_MADE_AT_ONCE = 20_000
_NAMED = 3
# In the order in which teachers look for them.
PURPOSES = {
    "xlsx": "One row an exercise, to edit and bring back.",
    "csv": "The same table, for any system.",
    "moodle": "Questions, with sections as categories.",
    "apkg": "New notes, with sections as decks.",
    "anki": "Notes as a text file.",
    "jsonl": "Every field, exactly as it is stored.",
}


@corpus_view(get=Role.VIEWER)
def export(request: CorpusRequest) -> HttpResponse:
    corpus, section = request.corpus, _section(request)
    origins = own_files(corpus) if request.member.can_edit else []
    usable = [origin.name for origin in origins if not obstacle(origin)]
    labels = {name: WRITERS[name].label for name in PURPOSES}
    if usable:
        labels[OWN] = "your file" if len(usable) == 1 else "your files"
    format = asked if (asked := request.GET.get("format", "")) in labels else OWN if usable else "xlsx"
    size, count = corpus.exercises.count(), (section or corpus).exercises.filter(state=Exercise.State.ACTIVE).count()
    is_large = (size if format == OWN else count) > _MADE_AT_ONCE
    job = prepared_exports.prepared(corpus, request.user, format, section).first() if is_large else None
    context: dict[str, Any] = {
        "own": listed(usable) if len(usable) <= _NAMED else f"{len(usable):,} files",
        "own_count": len(usable),
        "obstacles": [] if usable else [obstacle(origin) for origin in origins[:_NAMED]],
        "formats": [(name, labels[name], purpose) for name, purpose in PURPOSES.items()],
        "format": format,
        "label": labels[format],
        "section": section,
        "count": count,
        "is_empty": not size,
        "is_large": is_large,
        "job": job,
        "is_ready": job.state == job.State.COMPLETE if job else not is_large,
        "losses": job.losses if job else [],
    }
    if size <= _READ_AT_ONCE or "report" in request.GET:
        changes = reports.changes(corpus, section)
        context |= {"has_report": True, "page": page_of(request, changes)}
        if not is_large:
            context["losses"] = reports.losses(corpus, format, section, request.member.can_edit)
        context["tally"] = dict(Counter(change.change for change in changes))
    return render(request, "transfer/export.html", context)


@corpus_view(get=Role.VIEWER, post=Role.VIEWER)
def download(request: CorpusRequest, format: str) -> HttpResponseBase:
    """A POST has the file prepared, and a GET makes it on the spot unless it is."""
    if format not in FORMATS:
        raise Http404
    corpus, format, section = request.corpus, responses.allowed_format(request.member, format), _section(request)
    if request.method == "POST":
        prepared_exports.prepare(corpus, request.user, format, section)
        return redirect(reverse("export", args=[corpus.pk], query={"format": format} | request.GET.dict()))
    return prepared_exports.download(request.member, format, section)


def _section(request: CorpusRequest) -> Section | None:
    asked = read(ScopeSerializer, request.GET).get("section")
    return get_object_or_404(request.corpus.sections, pk=asked) if asked else None
