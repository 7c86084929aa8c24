"""What a corpus holds, read once into plain objects for an import to match against or an export to write."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import orjson
from django.db.models import Count, Min, Q, QuerySet, Sum, TextField
from django.db.models.functions import Cast

from corpus.bulk import batches, collector_paused
from corpus.content import Content, SharedParts
from corpus.fingerprints import fingerprint
from corpus.formats.records import Record
from corpus.models import Corpus, Exercise, Revision, Section, SourceFile
from corpus.models.exercises import content_of


@dataclass(slots=True, eq=False)
class Stored:
    """An exercise's columns under their own names, then what it says now and what it said when it came in."""

    pk: int
    state: str
    section_id: int
    position: int
    locked: bool
    kept_instead_id: int | None
    source: str
    source_id: str
    revision_id: int
    imported_revision_id: int | None
    imported_section_id: int | None
    imported_position: int | None
    imported_level: str
    content: Content
    base: Content

    @property
    def is_active(self) -> bool:
        return self.state == Exercise.State.ACTIVE

    @property
    def is_at_source(self) -> bool:
        """Not written here, nor taken from drafts or from an extract."""
        return bool(self.source and self.imported_section_id)


@dataclass
class Snapshot:
    """`exercises` are in order within each section. `sections` include hidden ones, which exercises may have left."""

    exercises: list[Stored] = field(default_factory=list)
    sections: dict[int, Section] = field(default_factory=dict)
    files: list[SourceFile] = field(default_factory=list)
    guid_prefix: str = ""

    @cached_property
    def by_section(self) -> dict[int, list[Stored]]:
        members = defaultdict(list)
        for exercise in self.exercises:
            members[exercise.section_id].append(exercise)
        return members

    @cached_property
    def _by_id(self) -> dict[str, Stored]:
        """Of those that share an id, the oldest."""
        return {each.source_id: each for each in sorted(self.exercises, key=lambda each: -each.pk) if each.source_id}

    @cached_property
    def by_pk(self) -> dict[int, Stored]:
        return {each.pk: each for each in self.exercises}

    @cached_property
    def agreed_at_source(self) -> set[int]:
        """The edits, as revisions, that their source has taken over."""
        return {revision for file in self.files if file.sources for revision in file.agreed}

    @cached_property
    def agreed_anywhere(self) -> set[int]:
        return {revision for file in self.files for revision in file.agreed}

    def exported_as(self, id: str) -> Stored | None:
        number = id.removeprefix(self.guid_prefix if id.startswith(self.guid_prefix) else "dg-").rstrip("+")
        is_ours = id.startswith("dg-") and number.isdecimal()
        return self._by_id.get(id) or (self.by_pk.get(int(number)) if is_ours else None)

    def is_in(self, exercise: Stored, title: str) -> bool:
        return title == self.sections[exercise.section_id].title or title in self.titles(exercise)

    def titles(self, exercise: Stored) -> set[str]:
        """Every title under which a file may know this exercise's section."""
        sections = [self.sections[pk] for pk in (exercise.section_id, exercise.imported_section_id) if pk]
        return {title for section in sections for title in (section.title, *section.titles_in_files) if title}


def census(corpus: Corpus) -> tuple[int, int]:
    """The count and sum of its exercises' ids, which change when any appear or disappear."""
    totals = Exercise.objects.filter(corpus=corpus).aggregate(count=Count("pk"), sum=Sum("pk", default=0))
    return totals["count"], int(totals["sum"])


def guid_prefix(corpus: Corpus) -> str:
    """With an exercise's number, an id that no other corpus gives, here or in another installation."""
    return f"dg-{fingerprint([corpus.pk, corpus.created.timestamp()])[:12]}-"


def stored_rows(rows: QuerySet[Exercise]) -> Iterator[Stored]:
    """Their `base` is not loaded, and stands for nothing."""
    columns = (*Stored.__slots__[:-2], "revision__text", "revision__language", Cast("revision__details", TextField()))
    for *values, text, language, details in rows.values_list(*columns).iterator(chunk_size=2_000):
        values += [content_of(text, language, orjson.loads(details))] * 2
        yield Stored(*values)


@collector_paused()
def load(corpus: Corpus, only: Q | None = None, like: Iterable[Record] = ()) -> Snapshot:
    """With `only`, it has just these exercises. What one has in common with a record that it is `like` is held once."""
    rows = stored_rows(Exercise.objects.filter(only or Q(corpus=corpus)).order_by("position", "id"))
    exercises = list(_compacted(rows, like))
    _load_bases(exercises)
    sections = {each.pk: each for each in Section.everything.filter(corpus=corpus)}
    return Snapshot(exercises, sections, SourceFile.shown(corpus), guid_prefix(corpus))


def _compacted(exercises: Iterable[Stored], like: Iterable[Record]) -> Iterator[Stored]:
    shared, records = SharedParts(), None
    for each in exercises:
        records = {record.id or record.content.text: record for record in like} if records is None else records
        record = records.get(each.source_id or each.content.text)
        if record and record.content == each.content and record.content.states_type == each.content.states_type:
            each.content = each.base = record.content
        else:
            shared.apply(each.content)
        if record and record.id == each.source_id:
            each.source_id = record.id
        if each.imported_revision_id == each.revision_id:
            each.imported_revision_id = each.revision_id
        for name in ("state", "source", "imported_level", "section_id", "imported_section_id"):
            setattr(each, name, shared.one(getattr(each, name)))
        yield each


def _load_bases(exercises: list[Stored]) -> None:
    """An exercise that was written here counts from its first revision."""
    for some in batches(each for each in exercises if each.imported_revision_id != each.revision_id):
        firsts = Revision.objects.filter(exercise_id__in=[each.pk for each in some if not each.imported_revision_id])
        first = dict(firsts.values("exercise_id").annotate(first=Min("pk")).values_list("exercise_id", "first"))
        wanted = {each.imported_revision_id or first[each.pk]: each for each in some}
        for revision in Revision.objects.filter(pk__in=wanted).only("text", "language", "details"):
            wanted[revision.pk].base = revision.content
