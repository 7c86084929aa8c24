from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from corpus import exporting
from corpus.access import CorpusRequest, corpus_view
from corpus.formats.writing import WRITERS
from corpus.models import Exercise, Role, Section
from review import downloads
from review.paging import page_of
from review.params import read
from review.transfer import reports
from review.transfer.serializers import ScopeSerializer

# The losses read every exercise. Past this size the page comes first, and then asks for them and the change list.
_READ_AT_ONCE = 2000
_PURPOSES = {
    "xlsx": "One row an exercise, to edit and bring back.",
    "csv": "The same table, for any system.",
    "moodle": "Questions, with sections as categories.",
    "anki": "Cloze notes, with sections as decks.",
    "jsonl": "Every field, exactly as it is stored.",
}


@corpus_view(get=Role.VIEWER)
def export(request: CorpusRequest) -> HttpResponse:
    corpus, section = request.corpus, _section(request)
    format = asked if (asked := request.GET.get("format", "")) in WRITERS else "xlsx"
    size = corpus.exercises.count()
    context: dict[str, Any] = {
        "formats": [(name, WRITERS[name].label, purpose) for name, purpose in _PURPOSES.items()],
        "format": format,
        "label": WRITERS[format].label,
        "section": section,
        "count": (section or corpus).exercises.filter(state=Exercise.State.ACTIVE).count(),
        "is_empty": not size,
    }
    if size <= _READ_AT_ONCE or "report" in request.GET:
        changes = reports.changes(corpus, section)
        context["losses"] = reports.losses(corpus, format, section)
        context |= {"has_report": True, "tally": exporting.count_changes(changes), "page": page_of(request, changes)}
    return render(request, "transfer/export.html", context)


@corpus_view(get=Role.VIEWER)
def download(request: CorpusRequest, format: str) -> HttpResponse:
    if format not in exporting.FORMATS:
        raise Http404
    return downloads.export(request.corpus, format, _section(request))


def _section(request: CorpusRequest) -> Section | None:
    asked = read(ScopeSerializer, request.GET).get("section")
    return get_object_or_404(request.corpus.sections, pk=asked) if asked else None
