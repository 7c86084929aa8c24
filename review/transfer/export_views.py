from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from corpus import exporting
from corpus.access import CorpusRequest, corpus_view
from corpus.formats.writing import WRITERS
from corpus.importing.stock import load
from corpus.models import Role, Section
from review.paging import page_of
from review.transfer import downloads

_PURPOSES = {
    "jsonl": "Every field, exactly as it is stored.",
    "csv": "One row an exercise, for any system.",
    "xlsx": "The same table, to edit and bring back.",
    "moodle": "Questions, with sections as categories.",
    "anki": "Cloze notes, with sections as decks.",
}


@corpus_view(get=Role.VIEWER)
def export(request: CorpusRequest) -> HttpResponse:
    section, stock = _section(request), load(request.corpus)
    format = asked if (asked := request.GET.get("format", "")) in WRITERS else "jsonl"
    changes = exporting.changes(stock, section)
    context = {
        "formats": [(name, writer.label, _PURPOSES[name]) for name, writer in WRITERS.items()],
        "format": format,
        "label": WRITERS[format].label,
        "section": section,
        "sections": request.corpus.sections.all(),
        "count": sum(each.is_active for each in (stock.by_section[section.pk] if section else stock.exercises)),
        "is_empty": not stock.exercises,
        "losses": exporting.losses(stock, format, section),
        "tally": exporting.count_changes(changes),
        "page": page_of(request, changes),
    }
    return render(request, "transfer/export.html", context)


@corpus_view(get=Role.VIEWER)
def download(request: CorpusRequest, format: str) -> HttpResponse:
    if format not in exporting.FORMATS:
        raise Http404
    return downloads.export(request.corpus, format, _section(request))


def _section(request: CorpusRequest) -> Section | None:
    asked = request.GET.get("section", "")
    if asked and not (asked.isdecimal() and len(asked) < 19):
        raise Http404
    return get_object_or_404(request.corpus.sections, pk=int(asked)) if asked else None
