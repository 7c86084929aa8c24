"""A section's brief for its next batch, with the exercises that it names."""

import threading
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from cachetools import LRUCache, cached

from corpus.bulk import collector_paused
from corpus.content import Content
from corpus.models import Corpus, Section
from review.models import Need
from review.planning import families, lessons, needs, triaged
from review.planning.examples import Examples, examples_of
from review.planning.families import Listed
from similarity import results
from similarity.engine.planning.briefs import Brief
from similarity.engine.planning.diagnosis import diagnose

FAMILIES_NAMED = 12
# So many exercises to replace, and so many conflicts, are named.
NAMED = 40
_GROUP_NAMED = 4


class Item(NamedTuple):
    id: int
    content: Content


class Replacement(NamedTuple):
    """`other` is the exercise that it repeats, and `frame` the one that too many have."""

    item: Item
    kind: str
    other: Item | None = None
    frame: str = ""


@dataclass(frozen=True)
class SectionBrief:
    section: Section
    need: Need
    brief: Brief
    # By row.
    exercise_ids: Sequence[int]

    @property
    def languages(self) -> list[str]:
        return sorted(set(self.brief.lesson.tags.languages))

    @cached_property
    def families(self) -> list[Listed]:
        """The largest, and any others that have a note."""
        listed = families.of_section(self.section)
        return families.with_examples([one for place, one in enumerate(listed) if place < FAMILIES_NAMED or one.notes])

    @property
    def noted(self) -> list[Listed]:
        return [family for family in self.families if family.notes]

    @cached_property
    def examples(self) -> Examples:
        return examples_of(self.brief.contents[row] for row in self.brief.examples())

    @cached_property
    def replacements(self) -> list[Replacement]:
        """Duplicates first, then variants, then what crowds a frame."""
        return list(islice(self._replacements(), NAMED))

    @property
    def on_wishes(self) -> str:
        """Their numbers do not add up to the batch."""
        if sum(wish.wanted < self.need.to_write for wish in self.brief.to_have) < 2:
            return ""
        return "These numbers need not add up. The rest of the batch is the writer’s choice."

    @property
    def on_variants(self) -> str:
        if all(each.kind != "variant" for each in self.replacements):
            return ""
        return "A variant is very like another exercise. If that is on purpose, keep both under “Fix repeats”."

    @property
    def more_replacements(self) -> int:
        return self.need.to_replace - len(self.replacements)

    @property
    def conflicts(self) -> list[list[Item]]:
        groups = self.brief.diagnosis.repeats.conflicts[:NAMED]
        return [[self.item(row) for row in rows[:_GROUP_NAMED]] for rows in groups]

    def item(self, row: int) -> Item:
        return Item(self.exercise_ids[row], self.brief.contents[row])

    def _replacements(self) -> Iterator[Replacement]:
        diagnosis = self.brief.diagnosis
        left, crowding = set(diagnosis.spare), {row for drill in diagnosis.variety.drills for row in drill.members}
        for kind, repeats in (("duplicate", diagnosis.repeats.duplicates), ("variant", diagnosis.repeats.variants)):
            for row in sorted(left & repeats.keys()):
                if kind == "variant" and row in crowding and repeats[row] in diagnosis.spare:
                    continue
                left.remove(row)
                yield Replacement(self.item(row), kind, self.item(repeats[row]))
        for drill in diagnosis.variety.drills:
            yield from (
                Replacement(self.item(row), "frame", frame=drill.frame) for row in sorted(left & {*drill.members})
            )


def of_section(corpus: Corpus, section: Section, blind: bool = False) -> SectionBrief | None:
    """From the section's last complete result, if it has one. A `blind` reviewer's tells of no verdict."""
    loaded = results.load(section)
    return _with_need(section, loaded, _cached_brief(corpus, section, loaded, blind)) if loaded else None


def required(corpus: Corpus, section: Section, blind: bool = False) -> SectionBrief:
    loaded = lessons.required_result(section)
    return _with_need(section, loaded, _cached_brief(corpus, section, loaded, blind))


@collector_paused()
def of_result(corpus: Corpus, section: Section, loaded: results.Loaded, blind: bool = False) -> Brief:
    lesson, result, row_of = lessons.of_result(section, loaded), loaded.result, loaded.row_of
    repeats = triaged.repeats(corpus, [section.pk], blind)[section.pk].renamed(row_of)
    fixed = {row_of[pk] for pk in triaged.fixed(corpus, [section.pk], blind)[section.pk] if pk in row_of}
    diagnosis = diagnose(result.size, needs.target_of(corpus, section), lesson.variety, repeats, fixed)
    return Brief(lesson, diagnosis)


def _key(corpus: Corpus, section: Section, loaded: results.Loaded, blind: bool) -> Hashable:
    return lessons.key(section, loaded), needs.target_of(corpus, section), needs.last_change(corpus, section), blind


_briefs = LRUCache[Hashable, Brief](lessons.CACHED_EXERCISES, lambda brief: len(brief.contents) + 1)
_cached_brief = cached(_briefs, _key, threading.Lock())(of_result)


def _with_need(section: Section, loaded: results.Loaded, brief: Brief) -> SectionBrief:
    return SectionBrief(section, needs.need_of(section, loaded.result, brief.diagnosis), brief, loaded.exercise_ids)
