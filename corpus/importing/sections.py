"""The section that each row belongs in, and what a file changes about the sections themselves."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import orjson

from corpus.fingerprints import fingerprint
from corpus.importing.matches import Match
from corpus.importing.plan import Addition, Difference, Line, Plan
from corpus.importing.snapshot import Stored
from corpus.models import Section


class Placer:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.snapshot = plan, plan.snapshot
        shown = [section for section in reversed(self.snapshot.sections.values()) if not section.hidden]
        self.by_title = {title: section.pk for section in shown for title in section.titles_in_files}
        self.by_title |= {section.title: section.pk for section in shown}

    def place(self, lines: Sequence[Line]) -> None:
        self._follow_renames(lines)
        for line in lines:
            if line.exercise:
                line.section_id = self._section_of(line, line.exercise)
        self._place_new_rows(lines)
        self._follow_levels(lines)

    def _follow_renames(self, lines: Sequence[Line]) -> None:
        """A section whose exercises all come back under one new title was renamed, and keeps its settings."""
        titles: dict[int, Counter[str]] = defaultdict(Counter)
        at_source = set()
        for line in lines:
            if line.exercise and line.exercise.imported_section_id:
                titles[line.exercise.imported_section_id][line.row.section] += 1
                if not line.match.is_extract:
                    at_source.add(line.exercise.imported_section_id)
        sizes = Counter(each.imported_section_id for each in self.snapshot.exercises if each.is_active)
        for pk, counts in titles.items():
            section, title = self.snapshot.sections[pk], next(iter(counts))
            if len(counts) > 1 or counts[title] < sizes[pk] or not title or title in self.by_title or section.hidden:
                continue
            self.by_title[title] = pk
            change = Difference(f"title-{pk}-{fingerprint(section.title)}", "Section title", "", section.title, title)
            if section.title == section.imported_title or self.plan.file_wins(change):
                self.plan.set(section, "title", title)
                if pk in at_source:
                    self.plan.set(section, "imported_title", title)
                self.plan.section_changes.append(change)

    def _section_of(self, line: Line, stored: Stored) -> int:
        title, here = line.row.section, stored.section_id
        came_in = stored.imported_section_id or here
        if not title or self._is_called(came_in, title) or self._is_called(here, title):
            return here
        move = Difference(f"move-{stored.pk}-{here}", "Section", line.place, self.snapshot.sections[here].title, title)
        if stored.locked:
            self.plan.held.append((stored, f"The file has it in “{title}”."))
            return here
        if here != came_in and not self.plan.file_wins(move):
            return here
        self.plan.expect(stored, "locked")
        target = self._titled(title)
        self._remember(target, title)
        self.plan.set(stored, "section_id", target)
        if not line.match.is_extract:
            self.plan.set(stored, "imported_section_id", target)
        self.plan.changed.setdefault(stored.pk, move)
        return target

    def _is_called(self, pk: int, title: str) -> bool:
        section = self.snapshot.sections[pk]
        return title == section.title or title in section.titles_in_files or self.by_title.get(title) == pk

    def _place_new_rows(self, lines: Sequence[Line]) -> None:
        """A new row joins the known rows that share its title, or its lack of one, in the section they came into."""
        homes: dict[tuple[Match, str], int] = {}
        for line in reversed(lines):
            self._note_home(homes, line)
        for line in lines:
            self._note_home(homes, line)
            if isinstance(line, Addition):
                home = homes.get((line.match, line.row.section))
                line.section_id = home or self._titled(line.row.section or line.match.sheet.default_section)
                self._remember(line.section_id, line.row.section)
                self.plan.additions.append(line)

    def _note_home(self, homes: dict[tuple[Match, str], int], line: Line) -> None:
        if line.exercise:
            title, home = line.row.section, line.exercise.imported_section_id or line.exercise.section_id
            if not title or self._is_called(home, title):
                # A section that was merged away hands its new rows on to where the others went.
                homes[line.match, title] = line.section_id if self.snapshot.sections[home].hidden else home

    def _titled(self, title: str) -> int:
        if title not in self.by_title:
            key = self.by_title[title] = -1 - len(self.plan.sections)
            self.plan.sections[key] = Section(title=title, imported_title=title)
        elif (section := self.snapshot.sections.get(self.by_title[title])) and not section.imported_title:
            self.plan.set(section, "imported_title", title)
        return self.by_title[title]

    def _remember(self, pk: int, title: str) -> None:
        """Rows that come in under a title given here must still find their section after its next renaming."""
        section = self.snapshot.sections.get(pk)
        if section and section.imported_title and title == section.title and title not in section.titles_in_files:
            self.plan.set(section, "other_titles", orjson.dumps([*orjson.loads(section.other_titles), title]).decode())

    def _follow_levels(self, lines: Sequence[Line]) -> None:
        """A section's level is the one that most of its rows name."""
        levels: dict[int, Counter[str]] = defaultdict(Counter)
        for line in lines:
            if line.row.level and (not line.row.section or self.by_title.get(line.row.section) == line.section_id):
                levels[line.section_id][line.row.level] += 1
        named = {line.exercise for line in lines if line.row.level}
        for pk, counts in levels.items():
            members = self.snapshot.by_section.get(pk, ())
            counts.update(each.imported_level for each in members if each.imported_level and each not in named)
            level = min(counts, key=lambda level: (-counts[level], level))
            if pk < 0:
                self.plan.sections[pk].level = self.plan.sections[pk].imported_level = level
                continue
            section = self.snapshot.sections[pk]
            if level not in (section.level, section.imported_level):
                change = Difference(
                    f"level-{pk}-{fingerprint(section.level)}", "Level", section.title, section.level, level
                )
                if section.level == section.imported_level or self.plan.file_wins(change):
                    self.plan.set(section, "level", level)
                    self.plan.set(section, "imported_level", level)
                    self.plan.section_changes.append(change)
