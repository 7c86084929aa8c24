"""An import from the browser or the API: upload, preview, choose, apply. Each step after the upload is a job."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from datetime import timedelta
from functools import partial
from typing import Any

from django.contrib.auth.models import User
from django.core.files.base import ContentFile, File
from django.db.models import QuerySet, Sum
from django.db.models.functions import Length
from django.utils import timezone

from corpus import jobs
from corpus.errors import Refused
from corpus.formats.errors import FormatError
from corpus.formats.languages import language_code
from corpus.formats.limits import MAX_FILE_BYTES, MEGABYTE
from corpus.importing.choices import Choices
from corpus.importing.originals import check_roles
from corpus.importing.sheets import file_name
from corpus.models import Corpus, Import, Upload
from corpus.models.jobs import PENDING
from review.decisions import imports

KEPT = timedelta(days=1)
PIECE_BYTES = 4 * MEGABYTE
# Up to this size the request does the work itself, so a small file never waits behind an analysis.
SMALL_BYTES = MEGABYTE // 2
TOO_LARGE = (
    f"The files are larger than {MAX_FILE_BYTES // MEGABYTE} MB together, which is the limit. Import them in parts."
)


def imports_of(corpus: Corpus, user: Any) -> QuerySet[Import]:
    """A person's own imports. Asking also drops those that anybody abandoned, with their files."""
    abandoned = Import.objects.exclude(state__in=PENDING).filter(finished__lt=timezone.now() - KEPT)
    if abandoned.exists():
        abandoned.only("pk").delete()
    return Import.objects.filter(corpus=corpus, user=user).order_by("-pk")


def start(corpus: Corpus, user: User, files: Sequence["File[Any]"], text: str, choices: Choices) -> Import:
    files = [*files, ContentFile(text.encode(), name="Pasted text")] if text.strip() else files
    if not files:
        raise Refused("Choose a file, or paste some exercises.")
    if (size := sum(file.size for file in files)) > MAX_FILE_BYTES:
        raise Refused(TOO_LARGE)
    _check(choices)
    # It counts as failed until the last piece is stored, which is what it is if this process dies first.
    job = imports_of(corpus, user).create(
        corpus=corpus,
        user=user,
        names=[file_name(file.name or "") for file in files],
        size=size,
        state=Import.State.FAILED,
        error="The upload was cut short.",
        finished=timezone.now(),
    )
    for number, file in enumerate(files):
        file.seek(0)
        while piece := file.read(PIECE_BYTES):
            Upload.objects.create(job=job, number=number, data=piece)
    _queue(job, Import.Stage.PREVIEW, choices.unanswered)
    return job


def choices_of(job: Import) -> Choices:
    return Choices(**job.choices)


def choose(job: Import, **reading: Any) -> None:
    """Make the preview again, with other choices of how to read the files."""
    choices = replace(choices_of(job).unanswered, **reading)
    _check(choices)
    check_roles((sheet for file in (job.preview or {}).get("files", ()) for sheet in file.get("headers", ())), choices)
    _queue(job, Import.Stage.PREVIEW, choices)


def apply(job: Import, **answers: Any) -> None:
    """Import what the preview showed, with the person's answers to what it found."""
    if job.preview is None or (job.stage, job.state) == (Import.Stage.PREVIEW, Import.State.FAILED):
        raise Refused("There is no preview to import yet.")
    choices = replace(choices_of(job).unanswered, **answers)
    if refusals := job.preview.get("refusals"):
        raise Refused("\n".join(refusals))
    if job.preview["counts"]["bad"] and not choices.skip_bad_rows:
        raise Refused("Some rows cannot be read. Mend them, or choose to import the rest.")
    _queue(job, Import.Stage.APPLY, choices)


def discard(job: Import) -> None:
    """This also stops an import that is under way: it cannot be published without its row."""
    if not Import.objects.filter(pk=job.pk).exclude(stage=Import.Stage.DONE).only("pk").delete()[0]:
        raise Refused("This import is done already. You can undo it in the history.")


def perform(job: Import) -> None:
    if job.stage == Import.Stage.DONE:
        return
    choices, progress = choices_of(job), partial(jobs.report, job)
    files = imports.read_files(_contents(job), choices, progress, job.corpus)
    message = ""
    if job.stage == Import.Stage.APPLY and job.preview:
        try:
            imports.import_files(
                job.corpus, job.user, files, choices, job.preview["findings"], progress, partial(_finish, job)
            )
            return
        except imports.Overtaken as overtaken:
            message = str(overtaken)
    progress("Comparing with the corpus")
    preview = imports.preview(job.corpus, files, choices.unanswered)
    jobs.hold(job, stage=Import.Stage.PREVIEW, preview=preview, message=message)


def _finish(job: Import, outcome: imports.Outcome) -> None:
    """In the transaction that publishes the import, so a second delivery of the job finds it done."""
    action_id = outcome.action.pk if outcome.action else None
    jobs.hold(job, stage=Import.Stage.DONE, message=outcome.summary, action_id=action_id)
    job.uploads.all().delete()


def _check(choices: Choices) -> None:
    try:
        language_code(choices.language)
    except FormatError as error:
        raise Refused(str(error)) from error


def _queue(job: Import, stage: Import.Stage, choices: Choices) -> None:
    idle = Import.objects.filter(pk=job.pk).exclude(state__in=PENDING).exclude(stage=Import.Stage.DONE)
    fresh = {"attempts": 0, "step": "", "done": 0, "total": 0, "error": "", "message": "", "finished": None}
    if not idle.update(state=Import.State.QUEUED, stage=stage, choices=asdict(choices), **fresh):
        raise Refused("This import is under way, or done already.")
    if job.size <= SMALL_BYTES:
        job.state = Import.State.QUEUED
        try:
            jobs.finish(job)
        except Import.DoesNotExist:
            raise Refused("This import was discarded in the meantime.") from None
    else:
        job.refresh_from_db()
        jobs.enqueue(job)


def _contents(job: Import) -> Iterator[tuple[str, bytes]]:
    if job.uploads.aggregate(size=Sum(Length("data"), default=0))["size"] != job.size:
        raise Refused("The upload was cut short. Upload the files again.")
    for number, name in enumerate(job.names):
        yield name, b"".join(job.uploads.filter(number=number).order_by("pk").values_list("data", flat=True))
