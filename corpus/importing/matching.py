"""Which stored exercise each row of an import is, if any."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from corpus.content import Content
from corpus.formats.records import Record
from corpus.importing.choices import ALL
from corpus.importing.sheets import SHEET_MARK, Sheet
from corpus.importing.sources import (
    Evidence,
    Source,
    fresh_name,
    same_name,
    says_the_same,
    sources_of,
    weigh,
    wording,
)
from corpus.importing.stock import Stock, Stored
from corpus.importing.typos import corrections

# An id or a text that more sources share than this points to none of them.
_TELLING = 8


@dataclass(eq=False)
class Match:
    sheet: Sheet
    # By the row's index in the sheet.
    exercises: dict[int, Stored] = field(default_factory=dict)
    proposed: set[int] = field(default_factory=set)
    # The sources that the sheet turned out to be, and the likeliest one that it is not.
    sources: list[Source] = field(default_factory=list)
    rejected: tuple[Source, Evidence] | None = None
    # An earlier source came into question, and the person said that it is another.
    is_set_apart: bool = False
    # The source under which its new rows are stored.
    name: str = ""

    @property
    def open_rows(self) -> dict[int, Record]:
        return {index: row for index, row in enumerate(self.sheet.rows) if index not in self.exercises}


class Matcher:
    """`decided` overrules the evidence on whether a sheet, by name, updates the source most like it."""

    def __init__(self, stock: Stock, decided: Mapping[str, bool]) -> None:
        self.stock, self.decided = stock, decided
        self.sources = sources_of(stock)
        self.claimed: set[Stored] = set()

    def match(self, sheets: Sequence[Sheet]) -> list[Match]:
        matches = [Match(sheet) for sheet in sheets]
        ranked = [(rank, match, source) for match in matches for rank, source in self._candidates(match.sheet)]
        for _, match, source in sorted(ranked, key=lambda entry: entry[0], reverse=True):
            if self._is_the_same(match, source):
                match.sources.append(source)
                self._claim(match, source)
        taken = set(self.sources)
        continued: set[str] = set()
        for match in matches:
            proposals = self._corrections(match, match.sources)
            match.exercises |= proposals
            match.proposed = set(proposals)
            self.claimed.update(proposals.values())
            match.name = self._continued(match, continued) or fresh_name(match.sheet.name, taken)
            taken.add(match.name)
            continued.add(match.name)
        return matches

    def missing(self, matches: Sequence[Match]) -> list[Stored]:
        """The active exercises that these files brought before, and now lack."""
        expected: set[Stored] = set()
        for match in matches:
            sections = {exercise.section_id for exercise in match.exercises.values()}
            for source in match.sources:
                # One section under another name is an extract, such as the export of that section.
                is_named = same_name(match.sheet.name, source.name) and not match.sheet.is_relayed
                is_whole = is_named or (len(sections) > 1 and not source.is_export)
                expected.update(each for each in source.exercises if is_whole or each.section_id in sections)
        expected.update(self._in_dropped_sheets(matches))
        expected -= self.claimed
        return [each for each in self.stock.exercises if each in expected and each.is_active]

    def _in_dropped_sheets(self, matches: Sequence[Match]) -> list[Stored]:
        known = {source.name for match in matches if SHEET_MARK in match.sheet.name for source in match.sources}
        workbooks = {name.partition(SHEET_MARK)[0] for name in known if SHEET_MARK in name}
        dropped = (source for name, source in self.sources.items() if name not in known)
        return [
            each for source in dropped if source.name.partition(SHEET_MARK)[0] in workbooks for each in source.exercises
        ]

    @cached_property
    def _export(self) -> Source:
        by_id = {self.stock.ids[exercise.pk]: exercise for exercise in self.stock.exercises}
        return Source("", by_id, self.stock.exercises, is_export=True)

    @cached_property
    def _holders(self) -> dict[str, set[str]]:
        """The names of the sources that hold each id and each wording."""
        holders = defaultdict(set)
        for exercise in self.stock.exercises:
            holders[exercise.source_id or wording(exercise.base)].add(exercise.source)
            holders[wording(exercise.content)].add(exercise.source)
        return holders

    def _candidates(self, sheet: Sheet) -> list[tuple[tuple[int, ...], Source]]:
        if not self.sources:
            return []
        names = {name for name in self.sources if same_name(sheet.name, name)}
        if len(self.sources) <= _TELLING:
            names.update(self.sources)
        else:
            for row in sheet.rows:
                for key in (row.id, wording(row.content)):
                    if len(holders := self._holders.get(key, ())) <= _TELLING:
                        names.update(holders)
        ranked = []
        for source in (self.sources[name] for name in sorted(names)):
            found = weigh(sheet.rows, sheet, source, self.stock)
            rank = (0, found.same_name, found.identical, found.alike, source.name == sheet.name, found.shared_ids)
            ranked.append((rank, source))
        # It is one of our exports if it has ids that only they give, or if no one source explains it as well.
        best = max((rank[2] for rank, _ in ranked), default=0)
        if best < len(sheet.ids):
            exported = [(row, self._export.by_id[row.id]) for row in sheet.rows if row.id in self._export.by_id]
            known = [(row, stored) for row, stored in exported if says_the_same(row.content, stored)]
            if len(known) > best or any(row.id != stored.source_id for row, stored in exported):
                return [((1,), self._export), *ranked]
        return list(ranked)

    def _decision(self, sheet: Sheet) -> bool | None:
        return self.decided.get(sheet.name, self.decided.get(ALL))

    def _is_the_same(self, match: Match, source: Source) -> bool:
        rows = match.open_rows
        if not rows or all(exercise in self.claimed for exercise in source.exercises):
            return False
        found = weigh(list(rows.values()), match.sheet, source, self.stock)
        agrees = found.ids_agree or (not source.is_export and self._contents_agree(match, source, found))
        if self._decision(match.sheet) is False:
            match.is_set_apart |= agrees or found.shared_ids > 0 or found.same_name
            return False
        if agrees:
            return True
        if match.sources or source.is_export or not (found.shared_ids or found.same_name):
            return False
        # The next batch of a file, with ids that the last one did not use.
        if self._decision(match.sheet) or (
            source.name == match.sheet.name and match.sheet.ids and not found.shared_ids
        ):
            return True
        match.rejected = match.rejected or (source, found)
        return False

    def _contents_agree(self, match: Match, source: Source, found: Evidence) -> bool:
        pairs = self._by_content(match, source, wording)
        if found.same_name:
            smaller = min(found.rows, len(source.exercises))
            if found.shared_ids:  # They may have slipped, but then most of the texts are still there.
                return len(pairs) * 2 > smaller
            return (bool(pairs) and len(pairs) * 5 >= smaller) or len(self._corrections(match, [source])) * 2 > smaller
        rows = match.sheet.rows
        in_place = sum(rows[index].section in {"", *self.stock.titles(stored)} for index, stored in pairs.items())
        return in_place * 2 > found.rows or (in_place > 1 and in_place * 2 > len(source.exercises))

    def _claim(self, match: Match, source: Source) -> None:
        """The surest signs first, so that an id which slipped by a row does not turn one exercise into the next."""

        def take(pairs: Mapping[int, Stored]) -> None:
            match.exercises.update(pairs)
            self.claimed.update(pairs.values())

        def by_id() -> dict[int, Stored]:
            pairs = {index: source.by_id.get(row.id) for index, row in match.open_rows.items()}
            return {index: stored for index, stored in pairs.items() if stored and stored not in self.claimed}

        take({i: stored for i, stored in by_id().items() if says_the_same(match.sheet.rows[i].content, stored)})
        if not source.is_export:
            take(self._by_content(match, source, _everything))
            take(self._by_content(match, source, wording))
        take(by_id())

    def _by_content(self, match: Match, source: Source, key: Callable[[Content], Hashable]) -> dict[int, Stored]:
        """Equal rows take equal exercises one each, first those of their section, active before retired."""
        rows, pairs = match.open_rows, dict[int, Stored]()
        renumbers = same_name(match.sheet.name, source.name) and not match.sheet.ids.isdisjoint(source.by_id)
        all_have_ids = len(match.sheet.ids) == len(match.sheet.rows)
        free = [each for each in source.exercises if each not in self.claimed]
        free = [each for each in free if renumbers or not (all_have_ids and each.source_id)]
        if not rows or not free:
            return pairs
        waiting = defaultdict(list)
        for stored in sorted(free, key=lambda each: (each.is_active, -each.position)):
            for known in {key(stored.base), key(stored.content)}:
                for title in ("", *self.stock.titles(stored)):
                    waiting[known, title].append(stored)
        keys = {index: key(row.content) for index, row in rows.items()}
        used: set[Stored] = set()
        for in_place in (True, False):
            for index, row in rows.items():
                equals = waiting.get((keys[index], row.section if in_place else ""), [])
                while equals and equals[-1] in used:
                    equals.pop()
                if index in pairs or not equals:
                    continue
                stored = equals[-1]
                slipped = renumbers and (row.id in source.by_id or stored.source_id in match.sheet.ids)
                if slipped or not (row.id and stored.source_id):
                    pairs[index] = stored
                    used.add(stored)
        return pairs

    def _corrections(self, match: Match, sources: Sequence[Source]) -> dict[int, Stored]:
        rows = {index: row.content for index, row in match.open_rows.items() if not row.id}
        free = [each for source in sources if not source.is_export for each in source.exercises]
        return corrections(rows, [each for each in free if each not in self.claimed]) if rows and free else {}

    def _continued(self, match: Match, continued: set[str]) -> str:
        """The known source that takes the sheet's new rows, provided that their ids are free there."""
        shares = Counter(exercise.source for exercise in match.exercises.values())
        for source in sorted(match.sources, key=lambda source: -shares[source.name]):
            if source.name and source.name not in continued:
                others = (source.by_id.get(row.id) for row in match.open_rows.values())
                own = set(match.exercises.values())
                if all(other is None or other in own for other in others):
                    return source.name
        return ""


def _everything(content: Content) -> Hashable:
    return content.text, content.gaps, content.instruction, content.media
