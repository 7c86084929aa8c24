"""Step 1, read: sections' exercises as plain data."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import orjson
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from corpus.bulk import batches
from corpus.content import Content
from corpus.models import Exercise, Revision, Section
from corpus.models.exercises import content_of
from similarity.engine.arrays import offsets_of
from similarity.engine.language.tags import Tags


@dataclass(eq=False)
class SectionInput:
    """One section's active exercises in learner order, at `version` or later."""

    section_id: int
    version: int
    exercise_ids: Sequence[int]
    revision_ids: Sequence[int]
    digests: Sequence[str]
    contents: Sequence[Content]
    title: str = ""
    syllabus: str = ""
    # Set by the next step, with the lead-ins that they leave out.
    tags: Tags | None = None
    lead_ins: frozenset[str] = frozenset()

    @property
    def share(self) -> list[int]:
        """As a part lists it."""
        return [self.section_id, self.version, len(self.contents)]

    @property
    def languages(self) -> set[str]:
        return {content.language for content in self.contents}


class Reader:
    """Reads each section once for all the parts of a run that one process does."""

    def __init__(self) -> None:
        self._read: dict[int, SectionInput] = {}

    def sections(self, section_ids: Sequence[int]) -> list[SectionInput]:
        """Without those that are gone."""
        for some in batches([pk for pk in section_ids if pk not in self._read], 200):
            self._read.update((section.section_id, section) for section in _read_sections(some))
        return [self._read[pk] for pk in section_ids if pk in self._read]

    def contents(self, revision_ids: Sequence[int]) -> list[Content]:
        found: dict[int, Content] = {}
        for section in self._read.values():
            found.update(zip(section.revision_ids, section.contents, strict=True))
        unread = [pk for pk in revision_ids if pk not in found]
        found.update(zip(unread, revision_contents(unread), strict=True))
        return [found[pk] for pk in revision_ids]


def revision_contents(revision_ids: Sequence[int]) -> list[Content]:
    """In the order given."""
    found: dict[int, Content] = {}
    for some in batches(revision_ids):
        found.update(_with_content(Revision.objects.filter(pk__in=some), "", "pk"))
    return [found[pk] for pk in revision_ids]


def row_ranges(inputs: Sequence[SectionInput]) -> list[range]:
    """Each section's rows when all of them are laid end to end."""
    offsets = offsets_of([len(section.contents) for section in inputs]).tolist()
    return [range(start, stop) for start, stop in pairwise(offsets)]


def _read_sections(section_ids: Sequence[int]) -> Iterator[SectionInput]:
    # Versions first: an edit in between then leaves the result out of date, never current for a text it has not seen.
    sections = list(Section.objects.filter(pk__in=section_ids).values_list("pk", "version", "title", "syllabus"))
    exercises = Exercise.objects.active().filter(section_id__in=section_ids).order_by("section_id", "position", "id")
    rows = defaultdict(list)
    for section_id, *row in _with_content(exercises, "revision__", "section_id", "pk", "revision", "revision__digest"):
        rows[section_id].append(row)
    for pk, version, title, syllabus in sections:
        exercise_ids, revision_ids, digests, contents = zip(*rows[pk], strict=True) if rows[pk] else ((),) * 4
        yield SectionInput(pk, version, exercise_ids, revision_ids, digests, contents, title, syllabus)


def _with_content(rows: QuerySet[Any], prefix: str, *columns: str) -> Iterable[Any]:
    # As text, since orjson reads it several times faster than the field would.
    details = Cast(f"{prefix}details", TextField())
    for *values, text, language, stored in rows.values_list(*columns, f"{prefix}text", f"{prefix}language", details):
        yield *values, content_of(text, language, orjson.loads(stored))
