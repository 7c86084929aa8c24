"""Taking a corpus back out: its exercises in their present order, or the list of what changed since they came in."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corpus.formats.records import Record, Written
from corpus.formats.writing import WRITERS, Writer, write, write_table
from corpus.importing.order import as_imported
from corpus.importing.preview import differing_parts
from corpus.importing.snapshot import Snapshot, Stored, load
from corpus.models import Corpus, Section
from corpus.models.exercises import public_id

_CHANGE_LISTS = {"changes": "csv", "changes-xlsx": "xlsx"}
FORMATS: dict[str, Writer] = WRITERS | {name: WRITERS[table] for name, table in _CHANGE_LISTS.items()}
# These can name each row's sheet. In the others, ids that collide have to be made unique.
NAME_THE_SHEET = ("jsonl", "csv", "xlsx")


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


def export(corpus: Corpus, format: str, section: Section | None = None) -> Written:
    return write_stock(load(corpus), format, section)


def write_stock(snapshot: Snapshot, format: str, section: Section | None = None) -> Written:
    if format in _CHANGE_LISTS:
        return Written(write_table(_CHANGE_LISTS[format], Change._fields, changes(snapshot, section)))
    exercises = [each for part in _sections(snapshot, section) for each in snapshot.by_section.get(part.pk, ())]
    ids = snapshot.ids
    if format in NAME_THE_SHEET:
        own = {each.pk: public_id(each.source_id, each.pk) for each in exercises}
        if len({(each.source, own[each.pk]) for each in exercises}) == len(exercises):
            ids = own
    active = [_record(snapshot, each, ids[each.pk]) for each in exercises if each.is_active]
    written = write(format, active, [_record(snapshot, each, ids[each.pk]) for each in exercises if not each.is_active])
    if renamed := sum(ids[each.pk] != public_id(each.source_id, each.pk) for each in exercises if each.is_active):
        written.losses.append(
            f"Ids must be unique here, so {renamed:,} that two sources share are written as id@source."
        )
    return written


def losses(snapshot: Snapshot, format: str, section: Section | None = None) -> list[str]:
    """What the format cannot carry of these exercises. A workbook holds what CSV does, and is slow to write."""
    return write_stock(snapshot, "csv" if format == "xlsx" else format, section).losses


def changes(snapshot: Snapshot, section: Section | None = None) -> list[Change]:
    by_pk = {each.pk: each for each in snapshot.exercises}
    return [change for part in _sections(snapshot, section) for change in _changes_in(snapshot, part, by_pk)]


def count_changes(found: Sequence[Change]) -> dict[str, int]:
    return dict(Counter(change.change for change in found))


def _sections(snapshot: Snapshot, only: Section | None) -> list[Section]:
    return [each for each in snapshot.sections.values() if not each.hidden and (only is None or each.pk == only.pk)]


def _record(snapshot: Snapshot, exercise: Stored, id: str) -> Record:
    section = snapshot.sections[exercise.section_id]
    as_it_came = exercise.imported_section_id == section.pk and section.level == section.imported_level
    level = exercise.imported_level if as_it_came else section.level or exercise.imported_level
    return Record(exercise.content, id, section.title, level, exercise.source)


def _changes_in(snapshot: Snapshot, section: Section, by_pk: dict[int, Stored]) -> Iterator[Change]:
    members = snapshot.by_section.get(section.pk, [])
    active = [each for each in members if each.is_active]
    positions = {each: position for position, each in enumerate(active, 1)}
    imported = {each: position for position, each in enumerate(as_imported(members), 1)}
    in_sequence = _longest_run([each for each in active if each in imported], imported)

    def entry(kind: str, exercise: Stored, **details: str) -> Change:
        id = public_id(exercise.source_id, exercise.pk)
        return Change(
            kind, id, exercise.source, section.title, positions.get(exercise), exercise.content.inline, **details
        )

    if section.imported_title not in ("", section.title):
        yield Change("section renamed", "", "", section.title, None, "", before=section.imported_title)
    for each in members:
        is_at_source = each.source and each.imported_section_id
        if not each.is_active:
            if is_at_source:
                yield entry("retired", each, **_replacement(each, by_pk))
        elif not is_at_source:
            yield entry("added", each)
        else:
            if parts := each.content != each.base and differing_parts(each.base, each.content):
                yield entry("edited", each, before=each.base.inline, detail=", ".join(parts))
            if each.imported_section_id not in (None, section.pk):
                yield entry("moved", each, before=snapshot.sections[each.imported_section_id or 0].title)
            elif each in imported and each not in in_sequence:
                yield entry("reordered", each, before=str(imported[each]))


def _replacement(retired: Stored, by_pk: dict[int, Stored]) -> dict[str, str]:
    """The active exercise at the end of the chain, where a keeper was retired in its turn."""
    passed = {retired}
    keeper = by_pk.get(retired.kept_instead_id or 0)
    while keeper and not keeper.is_active and keeper not in passed:
        passed.add(keeper)
        keeper = by_pk.get(keeper.kept_instead_id or 0)
    if not keeper or not keeper.is_active:
        return {}
    id = public_id(keeper.source_id, keeper.pk)
    return {"replaced_by": id, "replaced_by_source": keeper.source, "detail": keeper.content.inline}


def _longest_run(exercises: Sequence[Stored], rank: dict[Stored, int]) -> set[Stored]:
    """The most exercises that still come in their imported order. Moving only the others gives the present order."""
    ends: list[Stored] = []
    previous: dict[Stored, Stored | None] = {}
    for each in exercises:
        length = bisect_left(ends, rank[each], key=rank.__getitem__)
        previous[each] = ends[length - 1] if length else None
        ends[length : length + 1] = [each]
    run, last = set(), ends[-1] if ends else None
    while last:
        run.add(last)
        last = previous[last]
    return run
