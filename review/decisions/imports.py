"""Importing files into a corpus: the one action behind the page, the API and the command."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Max

from corpus.bulk import among, collector_paused, update_column
from corpus.errors import Refused
from corpus.formats import limits
from corpus.formats.errors import FormatError
from corpus.importing import snapshot
from corpus.importing.choices import Choices
from corpus.importing.originals import earlier_files, read_as_before
from corpus.importing.plan import Column, Plan
from corpus.importing.planner import make_plan
from corpus.importing.preview import Preview, preview_of, summary_of
from corpus.importing.sheets import File, file_name
from corpus.importing.staging import Progress, Staged, staging
from corpus.models import Corpus, Exercise, Revision, Section, SourceFile
from corpus.wording import counted
from review.decisions.changes import Edit
from review.decisions.first_target import fit_target
from review.decisions.history import acting
from review.models import Action

TRIES = 5


class Overtaken(Refused):
    """The corpus changed after the plan was made, in a way that bears on it."""

    def __init__(self) -> None:
        super().__init__("The corpus changed in the meantime, so nothing was imported. Look at the preview again.")


@dataclass(frozen=True)
class Outcome:
    plan: Plan
    summary: str
    # Empty where the files changed nothing.
    action: Action | None = None


def _quietly(*_: object) -> None:
    pass


@collector_paused()
def read_files(
    sources: Iterable[tuple[str, bytes]], choices: Choices, progress: Progress = _quietly, into: Corpus | None = None
) -> list[File]:
    """From (name, bytes), as they were read when they last came `into` the corpus. Failures are reported together."""
    files, errors, earlier = [], [], earlier_files(into)
    for path, data in sources:
        name = file_name(path)
        progress(f"Reading {name}", 0, 0)
        try:
            files.append(read_as_before(name, data, choices, earlier))
        except FormatError as error:
            errors.append(str(error))
        if sum(len(file.reading.records) for file in files) > limits.MAX_ROWS:
            raise Refused(f"The files have more than {limits.MAX_ROWS:,} rows together. Import them one by one.")
    if errors:
        raise Refused("\n".join(errors))
    return files


@collector_paused()
def preview(corpus: Corpus | None, files: Sequence[File], choices: Choices) -> Preview:
    """With no corpus, what would happen in a new one."""
    return preview_of(files, make_plan(_load(corpus, files) if corpus else snapshot.Snapshot(), files, choices))


def check_rows(files: Sequence[File], choices: Choices) -> None:
    if refusals := [f"{file.name}, {refusal}" for file in files for refusal in file.reading.refusals]:
        raise Refused("\n".join(["Nothing was imported.", *refusals]))
    problems = [f"{file.name}, {problem}" for file in files for problem in file.reading.problems]
    if problems and not choices.skip_bad_rows:
        raise Refused("\n".join([f"Nothing was imported, because of {counted(len(problems), 'bad row')}:", *problems]))
    if not any(file.reading.records for file in files):
        kinds = ", ".join(f"{count:,} {kind}" for file in files for kind, count in file.reading.skipped.items())
        skipped = f" Skipped, as types that cannot be read: {kinds}." if kinds else ""
        raise Refused("\n".join([f"There is no exercise to import.{skipped}", *problems]))


@collector_paused()
def import_files(
    corpus: Corpus,
    user: User,
    files: Sequence[File],
    choices: Choices,
    seen: Sequence[str] | None = None,
    progress: Progress = _quietly,
    on_publish: Callable[[Outcome], None] = _quietly,
) -> Outcome:
    """All or nothing. `seen` are the findings of the preview that the person agreed to, which must still hold."""
    check_rows(files, choices)
    for _ in range(TRIES):
        progress("Comparing with the corpus", 0, 0)
        held = _load(corpus, files)
        plan = make_plan(held, files, choices)
        answers = choices.take_file or choices.add_as_new
        findings = (make_plan(held, files, choices.unanswered) if answers else plan).findings
        compared = 2 if choices.retire_missing else 1
        if seen and findings[:compared] != list(seen[:compared]):
            break
        if choices.take_file or choices.retire_missing:
            seen = findings  # These choices were about the corpus as it stood, not about later work.
        summary = summary_of(files, plan)
        try:
            with staging(corpus, plan, user.pk, progress) as staged, staged.writing():
                # Ahead of the corpus's lock: on PostgreSQL, verdicts then need not wait for this long write.
                new = Exercise.everything.filter(staging=staged.staging, revision__isnull=False)
                new.update(state=Exercise.State.ACTIVE, staging=None)
                with acting(corpus, user, "import", summary) as edit:
                    _check_fresh(corpus, plan)
                    _publish(corpus, plan, staged, edit)
                outcome = Outcome(plan, summary, edit.action if edit.action.pk else None)
                on_publish(outcome)
            return outcome
        except Overtaken:
            continue
    raise Overtaken


def count_as_written_here(corpus: Corpus, outcome: Outcome) -> None:
    """For new drafts: the course's own files do not have them yet, so the change list calls them added."""
    added = corpus.exercises.filter(source__in={each.match.name for each in outcome.plan.additions})
    added.update(imported_section=None, imported_position=None)


def _load(corpus: Corpus, files: Sequence[File]) -> snapshot.Snapshot:
    return snapshot.load(corpus, like=(record for file in files for record in file.reading.records))


def _check_fresh(corpus: Corpus, plan: Plan) -> None:
    pks = [*(each.pk for each in plan.snapshot.exercises), *(each.pk for each in plan.additions)]
    titles = {section.title for section in plan.sections.values()}
    if snapshot.census(corpus) != (len(pks), sum(pks)) or titles & set(corpus.sections.values_list("title", flat=True)):
        raise Overtaken
    if [file.pk for file in SourceFile.shown(corpus)] != [file.pk for file in plan.snapshot.files]:
        raise Overtaken
    for (model, name), values in plan.expected.items():
        rows = model._base_manager.filter(pk__in=among(values)).order_by().values_list("pk", name)
        if dict(rows) != values:
            raise Overtaken


def _publish(corpus: Corpus, plan: Plan, staged: Staged, edit: Edit) -> None:
    """The rest of the one transaction in which everything becomes visible."""
    sections = list(staged.section_ids.values())
    first = corpus.sections.aggregate(last=Max("position", default=-1))["last"] + 1
    update_column(Section, "position", {pk: position for position, pk in enumerate(sections, first)})
    Section.everything.filter(staging=staged.staging).update(hidden=False, staging=None)
    edit.note_all(Section, "hidden", sections, True, False)

    new, hidden, active = [each.pk for each in plan.additions], Exercise.State.HIDDEN.value, Exercise.State.ACTIVE.value
    edit.note_all(Exercise, "state", new, hidden, active)

    update_column(Revision, "exercise_id", {revision: pk for pk, revision in staged.revision_ids.items()})
    rebased = {pk: staged.revision_ids[pk] for pk in plan.rebased}
    revised: dict[Column, dict[int, Any]] = {
        (Exercise, "revision_id"): staged.revision_ids,
        (Exercise, "imported_revision_id"): rebased,
    }
    for (model, name), values in (revised | plan.writes).items():
        if name.endswith("section_id"):
            values = {pk: staged.section_ids.get(key, key) for pk, key in values.items()}
        update_column(model, name, values)
        edit.note(model, name, plan.expected[model, name], values)
    _keep_files(staged, edit)
    if not any(each.is_active for each in plan.snapshot.exercises):
        fit_target(corpus)


def _keep_files(staged: Staged, edit: Edit) -> None:
    """A file that changes no exercise is no action. It still takes its predecessor's place, for its other content."""
    is_action = bool(edit.action.changes)
    SourceFile.objects.filter(staging=staged.staging).update(staging=None, hidden=is_action)
    if is_action:
        edit.set(SourceFile, filter(None, staged.files.values()), hidden=True)
        edit.set(SourceFile, staged.files, hidden=False)
        return
    for new, old in staged.files.items():
        if old and SourceFile.objects.filter(pk=old).only("pk").delete()[0]:
            SourceFile.objects.filter(pk=new).update(id=old)  # The history knows it by that number.
