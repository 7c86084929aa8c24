"""A section read for what it teaches: the one reading behind its coverage picture, its brief and its thinning."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from corpus.content import Content
from similarity.engine.language.tags import Tags
from similarity.engine.planning.answers import Answer, answers_of
from similarity.engine.planning.coverage import Coverage, coverage_of, form_of
from similarity.engine.planning.syllabus import Syllabus, syllabus_of
from similarity.engine.planning.thinning import Covers
from similarity.engine.planning.variety import Variety, variety_of


@dataclass(frozen=True, eq=False)
class Lesson:
    """`tags` has a row for each content. `written` is `Section.syllabus`."""

    contents: Sequence[Content]
    tags: Tags
    title: str = ""
    written: str = ""

    @cached_property
    def answers(self) -> list[Answer]:
        return answers_of(self.contents, self.tags)

    @cached_property
    def syllabus(self) -> Syllabus:
        return syllabus_of(self.contents, self.tags, self.answers, self.title, self.written)

    @cached_property
    def coverage(self) -> Coverage:
        return coverage_of(self.contents, self.tags, self.answers, self.syllabus)

    @cached_property
    def variety(self) -> Variety:
        return variety_of(self.contents, self.tags, self.answers, self.syllabus, self.title)

    @cached_property
    def covers(self) -> list[Covers]:
        """For each row. An answer that a suggested list of forms leaves out is guarded like a trigger, to be safe."""
        forms: list[set[object]] = [set() for _ in self.contents]
        triggers: list[set[str]] = [set() for _ in self.contents]
        for use in self.coverage.uses:
            forms[use.row].add(use.form)
            triggers[use.row].update(filter(None, [use.trigger]))
        if self.syllabus.is_suggested and self.syllabus.forms:
            for answer in self.answers:
                if answer.is_in_gap and not form_of(answer, self.syllabus):
                    triggers[answer.row].add(answer.text)
        return list(map(Covers, forms, triggers))
