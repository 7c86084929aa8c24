"""Whether a sheet was imported before, and whether its file is the earlier file itself or an extract of it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from corpus.formats.records import Record
from corpus.importing.likeness import closest_pairs, is_alike, is_same, is_typo, wording
from corpus.importing.sheets import SHEET_MARK, File, Sheet, file_of, same_name
from corpus.importing.snapshot import Snapshot, Stored
from corpus.models import SourceFile

_OUR_COLUMNS = ["id", "section", "language"]
_UUID = re.compile(r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}", re.IGNORECASE)
_TABLES = {".csv", ".tsv", ".xlsx", ".xlsm", ".ods"}


@dataclass(eq=False)
class Source:
    """The exercises that one sheet brought or, with no name, those of an export under the ids that it gave them."""

    name: str
    by_id: dict[str, Stored] = field(default_factory=dict)
    exercises: list[Stored] = field(default_factory=list)


@dataclass(frozen=True)
class Origin:
    """An earlier file. `kept` is empty where it came in before files were kept."""

    name: str
    sources: frozenset[str]
    kept: SourceFile | None = None


@dataclass(frozen=True)
class Overlap:
    """How many of a sheet's rows a source knows."""

    is_named: bool
    known: int
    rows: int
    exercises: int
    shared_ids: int
    # Both have ids, and none in common.
    has_other_ids: bool

    @property
    def is_enough(self) -> bool:
        """In doubt the answer is no: an exercise too many is soon found here, and one overwritten is not."""
        smaller, larger = sorted((self.rows, self.exercises))
        if self.has_other_ids:
            return self.is_named and self.known * 2 > larger
        if self.is_named:
            return self.known * 4 > smaller
        return self.known * 2 > smaller and (self.known > 1 or self.rows == 1)


def sources_of(snapshot: Snapshot) -> dict[str, Source]:
    grouped = defaultdict(list)
    for exercise in snapshot.exercises:
        grouped[exercise.source].append(exercise)
    return {
        name: Source(name, {each.source_id: each for each in exercises if each.source_id}, exercises)
        for name, exercises in grouped.items()
    }


def origins_of(files: Iterable[SourceFile], sources: Iterable[str]) -> dict[str, Origin]:
    """By the name of each source."""
    kept = [Origin(file.name, frozenset(file.sources), file) for file in files]
    found = {name: origin for origin in kept for name in origin.sources}
    by_file = defaultdict(set)
    for name in set(sources) - found.keys():
        by_file[name.partition(SHEET_MARK)[0]].add(name)
    older = [Origin(file_of(file), frozenset(names)) for file, names in by_file.items()]
    return found | {name: origin for origin in older for name in origin.sources}


def overlap(sheet: Sheet, source: Source, is_named: bool, snapshot: Snapshot) -> Overlap:
    """A row is known by its text. Under another name it must also have the exercise's id or section."""
    unknown = {}
    for index, row in enumerate(sheet.rows):
        stored = source.by_id.get(row.id)
        if not stored or not is_same(row.content, stored):
            unknown[index] = row
    by_text = defaultdict(list)
    for stored in source.exercises if unknown else ():
        for text in {wording(stored.base), wording(stored.content)}:
            by_text[text].append(stored)
    for index, row in list(unknown.items()):
        equals, stored = by_text.get(wording(row.content), [])[:20], source.by_id.get(row.id)
        has_its_text = any(is_named or not row.section or snapshot.is_in(each, row.section) for each in equals)
        if has_its_text or (stored and _is_known_by_id(row, stored, is_named, sheet, snapshot)):
            del unknown[index]
    known = len(sheet.rows) - len(unknown)
    if is_named and known * 4 <= len(sheet.rows):
        pairs = closest_pairs(unknown, source.exercises)
        known += sum(is_typo(unknown[index].content, stored) for index, stored in pairs.items())
    shared = sum(row.id in source.by_id for row in sheet.rows)
    has_other_ids = bool(source.by_id) and not shared and any(row.id for row in sheet.rows)
    return Overlap(is_named, known, len(sheet.rows), len(source.exercises), shared, has_other_ids)


def _is_known_by_id(row: Record, stored: Stored, is_named: bool, sheet: Sheet, snapshot: Snapshot) -> bool:
    in_place = snapshot.is_in(stored, row.section)
    is_guid = _UUID.fullmatch(row.id) or (sheet.file.reading.family == "anki" and not sheet.has_running_numbers)
    if is_guid or (in_place and row.id != stored.source_id):
        return True
    is_plausible = (in_place or not row.section) if is_named else (in_place and not sheet.has_running_numbers)
    return is_plausible and is_alike(row.content, stored)


def is_in_its_form(file: File, origin: Origin) -> bool:
    """Not converted to another format, nor to the columns of our exports."""
    is_ours = list(file.reading.columns)[:3] == _OUR_COLUMNS
    if origin.kept:
        return file.reading.family == origin.kept.family and (not is_ours or origin.kept.headers[:3] == _OUR_COLUMNS)
    extensions = {PurePath(name).suffix.lower() for name in (file.name, origin.name)}
    return (len(extensions) == 1 or extensions <= _TABLES) and (not is_ours or same_name(file.name, origin.name))


def replaced_origin(
    file: File, found: Sequence[Stored], origins: Mapping[str, Origin], sources: Mapping[str, Source]
) -> Origin | None:
    """The earlier file of which this is the next version, given the exercises that it holds. An extract has none."""
    shares = Counter(origins[each.source] for each in found)
    for origin, share in shares.most_common():
        is_named = same_name(file.name, origin.name)
        if not is_in_its_form(file, origin):
            continue
        if is_named and (len(shares) == 1 or list(file.reading.columns)[:3] != _OUR_COLUMNS):
            return origin
        own = [each for name in origin.sources & sources.keys() for each in sources[name].exercises if each.is_active]
        is_one_section = len({each.section_id for each in found}) == 1 < len({each.section_id for each in own})
        if len(shares) == 1 and share * 2 > len(own) and not is_one_section:
            return origin
    return None
