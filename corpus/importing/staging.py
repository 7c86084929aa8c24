"""Writing a plan's new rows in short transactions, hidden, and clearing them away if they are never published."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import orjson
from django.db import Error, connection, transaction
from django.utils import timezone

from corpus import jobs
from corpus.bulk import batches, insert_rows, reserve_ids
from corpus.content import Content
from corpus.errors import Refused
from corpus.importing.originals import description
from corpus.importing.plan import Addition, Plan
from corpus.jobs import claims
from corpus.models import Corpus, Exercise, Revision, Section, SourceFile, Staging

Progress = Callable[[str, int, int], None]

BATCH = 2_000

_REVISION_COLUMNS = (
    "id",
    "exercise_id",
    "text",
    "language",
    "details",
    "digest",
    "search_text",
    "author_id",
    "created",
)
_EXERCISE_COLUMNS = (
    *(
        "id",
        "revision_id",
        "imported_revision_id",
        "section_id",
        "position",
        "imported_section_id",
        "imported_position",
    ),
    *("source", "source_id", "imported_level", "corpus_id", "staging_id", "state", "locked"),
)


@dataclass
class Staged:
    staging: Staging
    author_id: int
    # By the plan's own keys for its new sections.
    section_ids: dict[int, int] = field(default_factory=dict)
    # By exercise. Until they are published these belong to the holder, so no exercise's past shows them.
    revision_ids: dict[int, int] = field(default_factory=dict)
    holder_id: int | None = None
    # By each new SourceFile, the one that it replaces.
    files: dict[int, int | None] = field(default_factory=dict)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction in which the staged rows cannot be cleared away."""
        with transaction.atomic():
            if not claims.held(self.staging).update(heartbeat=timezone.now()):
                raise Refused("The import stood still for too long, and was given up. Nothing was changed.")
            yield


@contextmanager
def staging(corpus: Corpus, plan: Plan, author_id: int, progress: Progress) -> Iterator[Staged]:
    """Whatever is not published by the end is removed."""
    for leftover in Staging.offered():
        jobs.execute(leftover)
    staged = Staged(Staging.objects.create(corpus=corpus), author_id)
    total, done = len(plan.additions) + len(plan.revisions), 0
    with claims.claiming(staged.staging):
        try:
            for keys in batches(plan.sections, BATCH):
                _stage_sections(staged, {key: plan.sections[key] for key in keys})
            for additions in batches(plan.additions, BATCH):
                _stage_exercises(staged, additions)
                progress("Storing exercises", done := done + len(additions), total)
            for pks in batches(plan.revisions, BATCH):
                _stage_revisions(staged, {pk: plan.revisions[pk] for pk in pks}, plan.snapshot.exercises[0].section_id)
                progress("Storing exercises", done := done + len(pks), total)
            _stage_files(staged, plan)
            yield staged
        finally:
            with suppress(Error):  # The rows stay hidden, and a worker clears them later.
                clear(staged.staging)


def clear(attempt: Staging) -> None:
    # Nothing else refers to staged rows, so Django need not load each one to look for dependants.
    while ids := list(Exercise.everything.filter(staging=attempt).values_list("pk", flat=True)[:BATCH]):
        with transaction.atomic():
            Revision.objects.filter(exercise_id__in=ids)._raw_delete(connection.alias)
            Exercise.everything.filter(pk__in=ids)._raw_delete(connection.alias)
    with transaction.atomic():
        SourceFile.objects.filter(staging=attempt)._raw_delete(connection.alias)
        Section.everything.filter(staging=attempt)._raw_delete(connection.alias)
        Staging.objects.filter(pk=attempt.pk).delete()


def _stage_sections(staged: Staged, sections: dict[int, Section]) -> None:
    for section in sections.values():
        section.corpus_id, section.staging, section.hidden = staged.staging.corpus_id, staged.staging, True
    with staged.writing():
        Section.everything.bulk_create(sections.values())
    staged.section_ids |= {key: section.pk for key, section in sections.items()}


def _stage_exercises(staged: Staged, additions: Sequence[Addition]) -> None:
    contents = _revision_values(staged, [each.row.content for each in additions])
    shared = (staged.staging.corpus_id, staged.staging.pk, Exercise.State.HIDDEN.value, False)
    with staged.writing():
        pks, revisions = reserve_ids(Exercise, len(additions)), reserve_ids(Revision, len(additions))
        rows = []
        for pk, revision, each in zip(pks, revisions, additions, strict=True):
            section = staged.section_ids.get(each.section_id, each.section_id)
            each.pk = pk
            # A row that an extract brings is not at any source yet.
            came_in = (None, None) if each.match.is_extract else (section, each.imported_position)
            place = (section, each.position, *came_in)
            rows.append((pk, revision, revision, *place, each.match.name, each.row.id, each.row.level, *shared))
        insert_rows(Exercise, _EXERCISE_COLUMNS, rows)
        _insert_revisions(revisions, pks, contents)


def _stage_revisions(staged: Staged, contents: dict[int, Content], any_section_id: int) -> None:
    values = _revision_values(staged, list(contents.values()))
    with staged.writing():
        if staged.holder_id is None:
            staged.holder_id = Exercise.everything.create(
                corpus_id=staged.staging.corpus_id,
                section_id=any_section_id,
                staging=staged.staging,
                state=Exercise.State.HIDDEN,
            ).pk
        revisions = reserve_ids(Revision, len(values))
        _insert_revisions(revisions, [staged.holder_id] * len(values), values)
    staged.revision_ids.update(zip(contents, revisions, strict=True))


def _stage_files(staged: Staged, plan: Plan) -> None:
    by_file = defaultdict(list)
    for line in plan.lines:
        by_file[line.match.sheet.file].append(line)
    for file, lines in by_file.items():
        match = lines[0].match
        agreeing = [line.exercise for line in lines if line.exercise and line.agrees]
        agreed = [staged.revision_ids.get(each.pk, each.revision_id) for each in agreeing]
        if not file.packed_data or (match.is_extract and not any(each.pk in staged.revision_ids for each in agreeing)):
            continue
        own = [] if match.is_extract else lines
        sources = {line.match.name for line in own} | set(match.replaces.sources if match.replaces else ())
        fields = description(file) | {
            "sources": sorted(sources),
            "agreed": agreed,
            "packed_data": file.packed_data if own else SourceFile.pack_data(b""),
            "packed_rows": SourceFile.pack_rows((line.item.pk, line.row.place, line.row.address) for line in own),
        }
        with staged.writing():
            kept = SourceFile.objects.create(
                corpus_id=staged.staging.corpus_id, staging=staged.staging, hidden=True, **fields
            )
        staged.files[kept.pk] = match.replaces.kept.pk if match.replaces and match.replaces.kept else None


def _revision_values(staged: Staged, contents: Sequence[Content]) -> list[tuple[Any, ...]]:
    """Worked out between transactions, which is also when other writers get their turn."""
    shared = (staged.author_id, connection.ops.adapt_datetimefield_value(timezone.now()))
    return [
        (
            each["text"],
            each["language"],
            orjson.dumps(each["details"]).decode(),
            each["digest"],
            each["search_text"],
            *shared,
        )
        for each in map(Revision.fields_of, contents)
    ]


def _insert_revisions(pks: Sequence[int], exercises: Sequence[int], values: Sequence[tuple[Any, ...]]) -> None:
    rows = zip(pks, exercises, values, strict=True)
    insert_rows(Revision, _REVISION_COLUMNS, [(pk, exercise, *rest) for pk, exercise, rest in rows])
