"""What a run works on: sections' exercises as plain data, and their tags."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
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
from similarity.engine.arrays import FormatError, offsets_of
from similarity.engine.language.tags import Tags
from similarity.models import Arrays, Tagging
from similarity.pipelines import tag_contents


@dataclass(eq=False)
class Material:
    """One section's active exercises in learner order, at `version` or later."""

    section_id: int
    version: int
    exercise_ids: Sequence[int]
    revision_ids: Sequence[int]
    digests: Sequence[str]
    contents: Sequence[Content]
    tags: Tags | None = None

    @property
    def share(self) -> list[int]:
        """As a part lists it."""
        return [self.section_id, self.version, len(self.contents)]

    @property
    def languages(self) -> set[str]:
        return {content.language for content in self.contents}


class Reader:
    """Reads and tags each section once for all the parts of a run that one process does."""

    def __init__(self) -> None:
        self._read: dict[int, Material] = {}
        self._lead_ins: frozenset[str] = frozenset()
        # What `across.look_ahead` found, until the pass takes it.
        self.ahead: Any = None

    def sections(self, section_ids: Sequence[int]) -> list[Material]:
        """Without those that are gone."""
        for some in batches([pk for pk in section_ids if pk not in self._read], 200):
            self._read.update((material.section_id, material) for material in _read_sections(some))
        return [self._read[pk] for pk in section_ids if pk in self._read]

    def tags(self, materials: Sequence[Material], lead_ins: frozenset[str]) -> list[Tags]:
        """Each section's tags. Only texts that have no stored ones go through spaCy."""
        if lead_ins != self._lead_ins:
            self._lead_ins = lead_ins
            for material in self._read.values():
                material.tags = None
        if untagged := [material for material in materials if material.tags is None]:
            known = _stored_tags([material.section_id for material in untagged])
            tags = tag_contents([content for material in untagged for content in material.contents], lead_ins, known)
            for material, rows in zip(untagged, row_ranges(untagged), strict=True):
                material.tags = tags.take(rows)
        return [material.tags for material in materials if material.tags is not None]

    def contents(self, revision_ids: Sequence[int]) -> list[Content]:
        found: dict[int, Content] = {}
        for material in self._read.values():
            found.update(zip(material.revision_ids, material.contents, strict=True))
        for some in batches(pk for pk in revision_ids if pk not in found):
            found.update(_with_content(Revision.objects.filter(pk__in=some), "", "pk"))
        return [found[pk] for pk in revision_ids]


def row_ranges(materials: Sequence[Material]) -> list[range]:
    """Each section's rows when all of them are laid end to end."""
    offsets = offsets_of([len(material.contents) for material in materials]).tolist()
    return [range(start, stop) for start, stop in pairwise(offsets)]


def _read_sections(section_ids: Sequence[int]) -> Iterator[Material]:
    # Versions first: an edit in between then leaves the result out of date, never current for a text it has not seen.
    versions = dict(Section.objects.filter(pk__in=section_ids).values_list("pk", "version"))
    exercises = Exercise.objects.active().filter(section_id__in=section_ids).order_by("section_id", "position", "id")
    rows = defaultdict(list)
    for section_id, *row in _with_content(exercises, "revision__", "section_id", "pk", "revision", "revision__digest"):
        rows[section_id].append(row)
    for pk, version in versions.items():
        exercise_ids, revision_ids, digests, contents = zip(*rows[pk], strict=True) if rows[pk] else ((),) * 4
        yield Material(pk, version, exercise_ids, revision_ids, digests, contents)


def _with_content(rows: QuerySet[Any], prefix: str, *columns: str) -> Iterable[Any]:
    # As text, since orjson reads it several times faster than the field would.
    details = Cast(f"{prefix}details", TextField())
    for *values, text, language, stored in rows.values_list(*columns, f"{prefix}text", f"{prefix}language", details):
        yield *values, content_of(text, language, orjson.loads(stored))


def _stored_tags(section_ids: Sequence[int]) -> Tags:
    parts = []
    for some in batches(section_ids):
        stored = dict(
            Arrays.objects.filter(result__section_id__in=some, result__current=True).values_list(
                "result__section_id", "tags"
            )
        )
        stored.update(Tagging.objects.filter(section_id__in=some).values_list("section_id", "tags"))
        for data in stored.values():
            with suppress(FormatError):  # They are made again.
                parts.append(Tags.from_bytes(data))
    return Tags.concat(parts)
