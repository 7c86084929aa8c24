from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from corpus.access import CorpusRequest, corpus_view, is_fetch
from corpus.errors import Refused
from corpus.formats.limits import MAX_FILE_BYTES
from corpus.formats.reading import EXTENSIONS, ROLES
from corpus.formats.writing import WRITERS
from corpus.importing.choices import Choices
from corpus.models import Import, Role
from review.languages import LANGUAGES
from review.params import read
from review.toasts import announce
from review.transfer import responses, uploads
from review.transfer.export_views import PURPOSES
from review.transfer.serializers import ReadingSerializer

_BAD_ROWS_SHOWN = 200
_HEADER_ROWS = 30
_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows)",
    "mac-roman": "Western European (Mac)",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese (GB)",
    "big5": "Traditional Chinese (Big5)",
}


@corpus_view(get=Role.EDITOR, post=Role.EDITOR)
def upload(request: CorpusRequest) -> HttpResponseBase:
    if request.method == "POST":
        files, text = request.FILES.getlist("files"), request.POST.get("text", "")
        job = uploads.start(request.corpus, request.user, files, text, Choices())
        if job.state == Import.State.FAILED:
            uploads.discard(job)
            raise Refused(job.error)
        return redirect(job)
    context = {
        "unfinished": _own(request).exclude(stage=Import.Stage.DONE).defer("preview"),
        "extensions": ",".join(EXTENSIONS),
        "limit": MAX_FILE_BYTES,
        "too_large": uploads.TOO_LARGE,
        "formats": {name: WRITERS[name] for name in PURPOSES},
    }
    return render(request, "transfer/upload.html", context)


@corpus_view(get=Role.EDITOR, post=Role.EDITOR)
def preview(request: CorpusRequest, import_id: int) -> HttpResponseBase:
    job = _own(request).filter(pk=import_id).first()
    if job is None:  # Where Back leads after an import.
        return redirect("import", request.corpus.pk)
    if request.method == "POST":
        uploads.choose(job, **_reading(job, request.POST))
        return redirect(job)
    if is_fetch(request):
        return JsonResponse({"pending": job.is_pending, "step": job.step, "done": job.done, "total": job.total})
    if job.stage == Import.Stage.DONE:
        return _land(request, job)
    return render(request, "transfer/preview.html", _preview_context(job))


@corpus_view(post=Role.EDITOR)
def apply(request: CorpusRequest, import_id: int) -> HttpResponseBase:
    job, form = get_object_or_404(_own(request), pk=import_id), request.POST
    uploads.apply(
        job,
        skip_bad_rows="skip_bad_rows" in form,
        retire_missing="retire_missing" in form,
        take_file=form.getlist("take_file"),
        add_as_new=form.getlist("add_as_new"),
    )
    return _land(request, job) if job.stage == Import.Stage.DONE else redirect(job)


@corpus_view(post=Role.EDITOR)
def discard(request: CorpusRequest, import_id: int) -> HttpResponseBase:
    uploads.discard(get_object_or_404(_own(request), pk=import_id))
    messages.info(request, "The upload was discarded. Nothing was imported.")
    return redirect("import", request.corpus.pk)


@corpus_view(get=Role.EDITOR)
def bad_rows(request: CorpusRequest, import_id: int) -> HttpResponse:
    return responses.bad_rows(get_object_or_404(_own(request), pk=import_id))


@corpus_view(get=Role.VIEWER)
def example(request: CorpusRequest, format: str) -> HttpResponse:
    return responses.example(format)


def _own(request: CorpusRequest) -> Any:
    return uploads.imports_of(request.corpus, request.user)


def _land(request: CorpusRequest, job: Import) -> HttpResponseBase:
    if action := request.corpus.actions.defer("changes").filter(pk=job.action_id or 0).first():
        announce(request, action)
    else:
        messages.info(request, f"Nothing changed. {job.message}.")
    job.delete()
    return redirect(request.corpus)


def _reading(job: Import, form: QueryDict) -> dict[str, Any]:
    """Only what the person set differently from the preview is kept, so that the rest is still worked out."""
    shown, before = job.preview or {"files": [], "sheets": []}, uploads.choices_of(job)
    columns, same_source = dict(before.columns), dict(before.same_source)
    for number, file in enumerate(shown["files"]):
        for index, column in enumerate(file["columns"]):
            if (role := form.get(f"role-{number}-{index}")) in ROLES and role != column["role"]:
                columns[column["header"]] = str(role)
    for index, sheet in enumerate(shown["sheets"]):
        if (said := form.get(f"same-{index}")) and (said == "yes") != sheet["same"]:
            same_source[sheet["name"]] = said == "yes"
    if "forget" in form:
        return {"columns": {}, "same_source": {}, "header_row": None, "encoding": ""}
    given = {"header_row": form.get("header_row") or None, "encoding": form.get("encoding", "")}
    said_x = "x_is_empty" in form
    return read(ReadingSerializer, given) | {
        "language": form.get("language", ""),
        "x_is_empty": said_x if said_x != any(file["x_is_empty"] for file in shown["files"]) else before.x_is_empty,
        "columns": columns,
        "same_source": same_source,
    }


def _preview_context(job: Import) -> dict[str, Any]:
    files = job.preview["files"] if job.preview else []
    for file in files:
        file["has_ids"], file["has_sections"] = (any(row[key] for row in file["samples"]) for key in ("id", "section"))
        for language in file["languages"]:
            language["name"] = LANGUAGES.get(language["name"], language["name"])
    bad = [problem | {"file": file["name"]} for file in files for problem in file["problems"][:_BAD_ROWS_SHOWN]]
    return {
        "job": job,
        "preview": job.preview,
        "counts": job.preview and job.preview["counts"],
        "choices": uploads.choices_of(job),
        "roles": ROLES,
        "languages": sorted(LANGUAGES.items(), key=lambda item: item[1]),
        "bad_rows": bad[:_BAD_ROWS_SHOWN],
        "x_answers": sum(file["x_answers"] for file in files),
        "x_is_empty": any(file["x_is_empty"] for file in files),
        "table": next((file for file in files if file["header_row"] is not None), None),
        "text_file": next((file for file in files if file["encoding"]), None),
        "header_rows": range(_HEADER_ROWS + 1),
        "encodings": _ENCODINGS,
        "importable": sum(file["exercises"] for file in files),
    }
