"""Which stored exercise each row of an import is, if any."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from corpus.content import Content
from corpus.formats.records import Record
from corpus.importing.choices import ALL
from corpus.importing.likeness import closest_pairs, damaged, is_same, wording
from corpus.importing.sheets import SHEET_MARK, File, Sheet, fresh_name, same_name
from corpus.importing.snapshot import Snapshot, Stored
from corpus.importing.sources import (
    Origin,
    Overlap,
    Source,
    is_in_its_form,
    origins_of,
    overlap,
    replaced_origin,
    sources_of,
)

# An id or a text that more sources share than this points to none of them.
_TELLING = 8


@dataclass(eq=False)
class Match:
    sheet: Sheet
    # By the row's index in the sheet.
    exercises: dict[int, Stored] = field(default_factory=dict)
    # The rows that are only like their exercise, and do not have its id.
    proposed: set[int] = field(default_factory=set)
    # The sources that the sheet turned out to be, and the likeliest one that it is not.
    sources: list[Source] = field(default_factory=list)
    rejected: tuple[Source, Overlap] | None = None
    # An earlier source came into question, and the person said that it is another.
    is_set_apart: bool = False
    # The earlier file whose place the sheet's file takes.
    replaces: Origin | None = None
    # The file is an export or a part of an earlier one, so its changes count as made here.
    is_extract: bool = False
    # The source under which its new rows are stored.
    name: str = ""

    @property
    def open_rows(self) -> dict[int, Record]:
        return {index: row for index, row in enumerate(self.sheet.rows) if index not in self.exercises}


class Matcher:
    """`decided` overrules the evidence on whether a sheet, by name, updates the source most like it."""

    def __init__(self, snapshot: Snapshot, decided: Mapping[str, bool]) -> None:
        self.snapshot, self.decided = snapshot, decided
        self.sources = sources_of(snapshot)
        self.origins = origins_of(snapshot.files, self.sources)
        self.claimed: set[Stored] = set()

    def match(self, sheets: Sequence[Sheet]) -> list[Match]:
        matches = [Match(sheet) for sheet in sheets]
        ranked = [(match, *candidate) for match in matches for candidate in self._candidates(match.sheet)]
        for match, source, found in sorted(ranked, key=_rank, reverse=True):
            if self._is_the_same(match, source, found):
                match.sources.append(source)
                self._pair_surely(match, source)
        for match in matches:
            if match.sources:
                self._pair_the_rest(match)
        for file, own in _by_file(matches).items():
            self._settle_file(file, own)
        self._name(matches)
        return matches

    def missing(self, matches: Sequence[Match]) -> list[Stored]:
        """The active exercises that these files brought before and now lack. An extract speaks for its sections."""
        lacking: set[Stored] = set()
        for file, own in _by_file(matches).items():
            found = [each for match in own for each in match.exercises.values()]
            if origin := own[0].replaces:
                expected = self._exercises_of(origin.sources)
            else:
                sections = {each.section_id for each in found}
                expected = [e for e in self._exercises_of({e.source for e in found}) if e.section_id in sections]
            gone = [each for each in expected if each.is_active and each not in self.claimed]
            gone = [each for each in gone if each.is_at_source or not origin]
            lacking |= set(gone) - damaged(file.reading.problems, gone)
        return [each for each in self.snapshot.exercises if each in lacking]

    def _exercises_of(self, names: Iterable[str]) -> list[Stored]:
        return [each for name in sorted(self.sources.keys() & names) for each in self.sources[name].exercises]

    @cached_property
    def _holders(self) -> dict[str, set[str]]:
        """The names of the sources that hold each id and each wording."""
        holders = defaultdict(set)
        for exercise in self.snapshot.exercises:
            holders[exercise.source_id or wording(exercise.base)].add(exercise.source)
            holders[wording(exercise.content)].add(exercise.source)
        return holders

    @cached_property
    def _names(self) -> dict[str, set[str]]:
        """What each source is called: as it first came in, and in the latest version of its file."""
        return {
            name: {name, self.origins[name].name + "".join(name.partition(SHEET_MARK)[1:])} for name in self.sources
        }

    def _candidates(self, sheet: Sheet) -> list[tuple[Source, Overlap]]:
        if not self.sources:
            return []
        named = {name for name, known in self._names.items() if any(same_name(sheet.name, each) for each in known)}
        names = named | (self.sources.keys() if len(self.sources) <= _TELLING else self._sharing(sheet))
        sources = [self.sources[name] for name in sorted(names - {""})]
        found = [(source, overlap(sheet, source, source.name in named, self.snapshot)) for source in sources]
        if export := self._as_export(sheet):
            found.append((export, overlap(sheet, export, False, self.snapshot)))
        return found

    def _sharing(self, sheet: Sheet) -> set[str]:
        holders = (self._holders.get(key, set()) for row in sheet.rows for key in (row.id, wording(row.content)))
        return {name for names in holders if len(names) <= _TELLING for name in names}

    def _as_export(self, sheet: Sheet) -> Source | None:
        """Where the sheet has ids that only our exports give, or the rows of several sources."""
        known = ((row, stored) for row in sheet.rows if row.id and (stored := self.snapshot.exported_as(row.id)))
        pairs = [(row, stored) for row, stored in known if not sheet.is_relayed or stored.source in (sheet.name, "")]
        ours = {stored.source for row, stored in pairs if row.id != stored.source_id}
        if not ours and len({stored.source for _, stored in pairs}) < 2:
            return None
        names = ours | {stored.source for row, stored in pairs if is_same(row.content, stored)}
        by_id = {row.id: stored for row, stored in pairs if stored.source in names}
        return Source("", by_id, self._exercises_of(names)) if ours or len(names) > 1 else None

    def _decision(self, sheet: Sheet) -> bool | None:
        return self.decided.get(sheet.name, self.decided.get(ALL))

    def _is_the_same(self, match: Match, source: Source, found: Overlap) -> bool:
        if len(match.exercises) == len(match.sheet.rows) or self.claimed.issuperset(source.exercises):
            return False
        is_in_question = bool(source.name and (found.shared_ids or found.is_named))
        if self._decision(match.sheet) is False:
            match.is_set_apart |= found.is_enough or is_in_question
            return False
        if match.sources:  # A sheet is made of several sources only where they were sheets of one file.
            return found.is_enough and (found.is_named or not match.sources[0].name)
        if found.is_enough or (is_in_question and self._decision(match.sheet)):
            return True
        if is_in_question:
            match.rejected = match.rejected or (source, found)
        return False

    def _take(self, match: Match, pairs: Mapping[int, Stored]) -> None:
        match.exercises.update(pairs)
        self.claimed.update(pairs.values())

    def _pair_surely(self, match: Match, source: Source) -> None:
        """By id and text together, then by text, then by an id that is more than a running number."""
        sheet = match.sheet

        def by_id(test: Callable[[Record, Stored], bool]) -> dict[int, Stored]:
            pairs = ((i, row, source.by_id.get(row.id)) for i, row in enumerate(sheet.rows) if i not in match.exercises)
            return {i: one for i, row, one in pairs if one and one not in self.claimed and test(row, one)}

        def is_sure(row: Record, stored: Stored) -> bool:
            # A retired copy's number may have passed to the copy that was kept.
            is_current = stored.is_active or not sheet.has_running_numbers
            return row.id != stored.source_id or (is_current and is_same(row.content, stored))

        self._take(match, by_id(is_sure))
        ids_are_ours = sheet.is_relayed or not source.name or not is_in_its_form(sheet.file, self.origins[source.name])
        by_text = self._pair_by_text(match, source.exercises)
        slipped = any(source.by_id.get(sheet.rows[index].id, stored) is not stored for index, stored in by_text.items())
        if self._decision(sheet) or not (slipped or (sheet.has_running_numbers and not ids_are_ours)):
            self._take(match, by_id(lambda row, stored: True))

    def _pair_the_rest(self, match: Match) -> None:
        """With what was added here and has since gone into the file, then with the exercise that a row is most like."""
        if not match.open_rows:
            return
        self._pair_by_text(match, self._added_here)
        free = dict.fromkeys(each for source in match.sources for each in source.exercises if each not in self.claimed)
        pairs = closest_pairs(match.open_rows, list(free))
        self._take(match, pairs)
        rows = match.sheet.rows
        match.proposed = {index for index, stored in pairs.items() if rows[index].id != (stored.source_id or None)}

    @cached_property
    def _added_here(self) -> list[Stored]:
        return [each for each in self.snapshot.exercises if each.is_active and not each.is_at_source]

    def _pair_by_text(self, match: Match, exercises: Sequence[Stored]) -> dict[int, Stored]:
        """Equal rows take equal exercises one each: first those of their section, active before retired."""
        pairs: dict[int, Stored] = {}
        for key in (_everything, wording):
            keys = {index: key(row.content) for index, row in match.open_rows.items()}
            waiting = defaultdict(list)
            free = [each for each in exercises if each not in self.claimed] if keys else []
            for stored in sorted(free, key=lambda each: (each.is_active, -each.position)):
                for known in {key(stored.base), key(stored.content)}:
                    for title in ("", *self.snapshot.titles(stored)):
                        waiting[known, title].append(stored)
            for in_place in (True, False) if waiting else ():
                for index, row in match.open_rows.items():
                    equals = waiting.get((keys[index], row.section if in_place else ""), [])
                    while equals and equals[-1] in self.claimed:
                        equals.pop()
                    if equals:
                        pairs[index] = equals.pop()
                        self._take(match, {index: pairs[index]})
        return pairs

    def _settle_file(self, file: File, matches: Sequence[Match]) -> None:
        if not any(match.sources for match in matches):
            return
        paired = ((match.sheet.rows[i], stored) for match in matches for i, stored in match.exercises.items())
        pairs = [(row, stored) for row, stored in paired if stored.is_at_source]
        if any(row.id != stored.source_id and self.snapshot.exported_as(row.id) is stored for row, stored in pairs):
            origin = None
        else:
            found = [stored for _, stored in pairs] or [
                match.sources[0].exercises[0] for match in matches if match.sources
            ]
            origin = replaced_origin(file, found, self.origins, self.sources)
        for match in matches:
            match.replaces, match.is_extract = origin, origin is None

    def _name(self, matches: Sequence[Match]) -> None:
        """A sheet's new rows join the source that most of its rows are from, unless another sheet's do."""
        taken, continued = set(self.sources), set()
        for match in matches:
            shares = Counter(each.source for each in match.exercises.values() if each.is_at_source)
            known = [name for name, _ in shares.most_common()] + [source.name for source in match.sources]
            free = [] if match.is_extract else [name for name in known if name and name not in continued]
            match.name = free[0] if free else fresh_name(match.sheet.name, taken)
            taken.add(match.name)
            continued.add(match.name)


def _rank(candidate: tuple[Match, Source, Overlap]) -> tuple[int, ...]:
    match, source, found = candidate
    is_export = not source.name
    return found.is_enough, is_export, found.is_named, found.known, source.name == match.sheet.name, found.shared_ids


def _by_file(matches: Iterable[Match]) -> dict[File, list[Match]]:
    grouped = defaultdict(list)
    for match in matches:
        grouped[match.sheet.file].append(match)
    return grouped


def _everything(content: Content) -> Hashable:
    return content.text, content.gaps, content.instruction, content.media, content.context, content.pairs
