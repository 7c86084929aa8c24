"""The change list: what was done here since the import, in terms by which it can be found at the source."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from django.db.models import F, Q

from corpus.bulk import among
from corpus.formats.edits.parts import differing_parts, parts_of
from corpus.importing.order import as_imported
from corpus.importing.snapshot import Snapshot, Stored, load
from corpus.models import Corpus, Exercise, RewriteRequest, Section
from corpus.models.exercises import public_id

KINDS = ("retired", "edited", "moved", "reordered", "added", "to rewrite", "section renamed")
# The exercises that do not stand where an import put them, and those that were edited or retired since.
DISPLACED = ~Q(section=F("imported_section"), position=F("imported_position")) | Q(source="")
ALTERED = ~Q(revision=F("imported_revision"), state=Exercise.State.ACTIVE)


class Change(NamedTuple):
    change: str
    id: str
    source: str
    section: str
    position: int | None
    exercise: str
    before: str = ""
    detail: str = ""
    replaced_by: str = ""
    replaced_by_source: str = ""
    # As the source knows the exercise: its question's name, its category or section there, and its row or line.
    name: str = ""
    source_section: str = ""
    place: str = ""
    replaced_by_name: str = ""
    # A line for each edited part, with its old and its new value.
    edits: str = ""


# For people. A table for programs has the fields' own names.
HEADINGS = Change(
    change="Change",
    id="Id",
    source="File",
    section="Section",
    position="Place in the section",  # type: ignore[arg-type]
    exercise="Exercise",
    before="Before",
    detail="Detail",
    replaced_by="Id of its replacement",
    replaced_by_source="File of its replacement",
    name="Name in the file",
    source_section="Section in the file",
    place="Row or line",
    replaced_by_name="Name of its replacement",
    edits="What was edited",
)


def changes(corpus: Corpus, section: Section | None = None) -> list[Change]:
    requests = RewriteRequest.objects.open().filter(corpus=corpus).select_related("assignee")
    keepers = corpus.exercises.filter(kept_instead__isnull=False).values_list("kept_instead__section", flat=True)
    touched = sections_with(corpus, DISPLACED | ALTERED)
    wanted = {*touched, *keepers.distinct(), *requests.values_list("exercise__section", flat=True)}
    listing = _Listing(
        load(corpus, Q(section__in=among(wanted))), {request.exercise_id: request.remark for request in requests}
    )
    sections = [each for each in listing.snapshot.sections.values() if not each.hidden and section in (None, each)]
    return [change for each in sections for change in listing.of_section(each)]


def sections_with(corpus: Corpus, exercises: Q) -> set[int]:
    return set(corpus.exercises.filter(exercises).values_list("section", flat=True).distinct())


class _Listing:
    def __init__(self, snapshot: Snapshot, to_rewrite: dict[int, str]) -> None:
        self.snapshot, self.to_rewrite = snapshot, to_rewrite
        sources = {each.source for each in snapshot.exercises}
        self.places = {
            pk: place
            for file in snapshot.files
            if not sources.isdisjoint(file.sources)
            for pk, place, _ in file.rows()
            if pk in snapshot.by_pk
        }

    def of_section(self, section: Section) -> Iterator[Change]:
        members = self.snapshot.by_section.get(section.pk, [])
        positions = {each: place for place, each in enumerate((each for each in members if each.is_active), 1)}
        imported = {each: place for place, each in enumerate(as_imported(members), 1)}
        in_sequence = _in_sequence([each for each in positions if each in imported], imported, positions)
        if section.imported_title not in ("", section.title):
            yield Change("section renamed", "", "", section.title, None, "", before=section.imported_title)
        for each in members:
            change = self._about(each, section, positions.get(each))
            if not each.is_active:
                if each.is_at_source:
                    yield self._retired(change, each)
                continue
            if not each.is_at_source:
                yield change._replace(change="added")
            elif each.content != each.base:
                yield from self._edited(change, each)
            if each.is_at_source and each.imported_section_id != section.pk:
                yield change._replace(
                    change="moved", before=self.snapshot.sections[each.imported_section_id or 0].title
                )
            elif each.is_at_source and each not in in_sequence:
                yield change._replace(change="reordered", before=str(imported[each]))
            if each.pk in self.to_rewrite:
                yield change._replace(change="to rewrite", detail=self.to_rewrite[each.pk])

    def _about(self, stored: Stored, section: Section, position: int | None) -> Change:
        id = public_id(stored.source_id, stored.pk)
        change = Change("", id, stored.source, section.title, position, stored.content.inline)
        if not stored.is_at_source:
            return change
        home = self.snapshot.sections[stored.imported_section_id or 0]
        name, place = str(stored.base.extra.get("name", "")), self.places.get(stored.pk, "")
        return change._replace(name=name, source_section=home.imported_title or home.title, place=place)

    def _edited(self, change: Change, stored: Stored) -> Iterator[Change]:
        old, new = parts_of(stored.base), parts_of(stored.content)
        if parts := differing_parts(stored.base, stored.content):
            edits = "\n".join(f"{part}: {old[part] or '(none)'} → {new[part] or '(none)'}" for part in parts)
            yield change._replace(change="edited", before=stored.base.inline, detail=", ".join(parts), edits=edits)

    def _retired(self, change: Change, stored: Stored) -> Change:
        """Its replacement is the active exercise at the end of the chain, where a keeper was retired in its turn."""
        passed, keeper = {stored}, self.snapshot.by_pk.get(stored.kept_instead_id or 0)
        while keeper and not keeper.is_active and keeper not in passed:
            passed.add(keeper)
            keeper = self.snapshot.by_pk.get(keeper.kept_instead_id or 0)
        change = change._replace(change="retired")
        if not keeper or not keeper.is_active:
            return change
        kept = self._about(keeper, self.snapshot.sections[keeper.section_id], None)
        name = kept.name or keeper.source_id or kept.place or kept.id
        return change._replace(
            replaced_by=kept.id, replaced_by_source=kept.source, replaced_by_name=name, detail=kept.exercise
        )


def _in_sequence(exercises: Sequence[Stored], before: dict[Stored, int], now: dict[Stored, int]) -> set[Stored]:
    """Those that need not move: any whose place is the same, and between these the most that are still in order."""
    runs = [list(run) for _, run in groupby(exercises, lambda each: before[each] == now[each])]
    staying: set[Stored] = set()
    for number, run in enumerate(runs):
        if before[run[0]] != now[run[0]]:
            low = before[runs[number - 1][-1]] if number else 0
            high = before[runs[number + 1][0]] if number + 1 < len(runs) else len(before) + 1
            run = _longest_run([each for each in run if low < before[each] < high], before)
        staying.update(run)
    return staying


def _longest_run(exercises: Sequence[Stored], rank: dict[Stored, int]) -> list[Stored]:
    ends: list[Stored] = []
    previous: dict[Stored, Stored | None] = {}
    for each in exercises:
        length = bisect_left(ends, rank[each], key=rank.__getitem__)
        previous[each] = ends[length - 1] if length else None
        ends[length : length + 1] = [each]
    run, last = [], ends[-1] if ends else None
    while last:
        run.append(last)
        last = previous[last]
    return run
