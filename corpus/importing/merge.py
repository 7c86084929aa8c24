"""Bringing what changed at the source into an exercise that may also have changed here."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

import orjson

from corpus.content import Content, Gap
from corpus.formats.errors import FormatError
from corpus.formats.reading import read
from corpus.formats.records import Record
from corpus.formats.writing import WRITERS, write
from corpus.importing.sheets import Sheet

# The parts that are merged one by one. The first five only make sense together.
PARTS = (
    ("text", "gaps", "type", "tokens", "pairs"),
    *((name,) for name in ("language", "instruction", "context", "hint", "media", "extra")),
)
_OF_CONTENT = ("instruction", "context", "hint", "media", "tokens")
_OF_GAP = {
    "alternatives": "alternatives",
    "distractors": "distractors",
    "explanation": "explanations",
    "hint": "gap_hints",
}


def echoes(sheet: Sheet, known: Mapping[int, Content]) -> dict[int, Content]:
    """How these exercises read once they have been through our export in the sheet's format, which may change them."""
    family = sheet.file.reading.family
    format = "apkg" if family == "anki" and sheet.file.is_zipped else family
    if format not in WRITERS or not known:
        return {}
    written = write(format, (Record(content, str(index)) for index, content in known.items()))
    try:
        records = read(f"echo.{WRITERS[format].extension}", written).records
    except FormatError:
        return {}
    return {int(record.id): record.content for record in records}


class Silences:
    """What a sheet says nothing about. In an extract, that was lost on the way rather than removed."""

    def __init__(self, sheet: Sheet, is_extract: bool) -> None:
        self.sheet, self.is_extract = sheet, is_extract
        self.columns = sheet.file.reading.columns
        self.roles = set(self.columns.values())

    @cached_property
    def of_content(self) -> list[str]:
        unnamed = (name for name in _OF_CONTENT if name not in self.roles)
        return [name for name in unnamed if not any(getattr(row.content, name) for row in self.sheet.rows)]

    @cached_property
    def of_gaps(self) -> list[str]:
        gaps = [gap for row in self.sheet.rows for gap in row.content.gaps]
        unnamed = (name for name, role in _OF_GAP.items() if role not in self.roles)
        return [name for name in unnamed if not any(getattr(gap, name) for gap in gaps)]

    @cached_property
    def extra_names(self) -> set[str]:
        return {name for row in self.sheet.rows for name in row.content.extra} | set(self.columns)

    def filled(self, said: Content, known: Content) -> Content:
        """`said`, completed from `known`."""
        if said == known:
            return said
        kept: dict[str, Any] = {"language": known.language} if self.sheet.language_is_guessed else {}
        extra = {name: _as_known(value, known.extra.get(name)) for name, value in said.extra.items()}
        if self.is_extract:
            kept |= {name: getattr(known, name) for name in self.of_content}
            unsaid = {name: value for name, value in known.extra.items() if name not in extra}
            extra |= {
                name: value for name, value in unsaid.items() if name not in self.extra_names or value in ("", None)
            }
            if not self.columns:  # Moodle's and Anki's own fields and types are of our making.
                extra, kept["type"] = known.extra, known.type
            if len(said.gaps) == len(known.gaps):
                kept["gaps"] = tuple(map(self._filled_gap, said.gaps, known.gaps))
        return replace(said, extra=extra, **kept)

    def _filled_gap(self, said: Gap, known: Gap) -> Gap:
        kept = {name: getattr(known, name) for name in self.of_gaps}
        for name in kept.keys() & {"alternatives", "distractors"}:
            kept[name] = tuple(option for option in kept[name] if option != said.answer)
        if "alternatives" in kept:
            kept["all_required"] = known.all_required
        return replace(said, **kept)


def merge(base: Content, ours: Content, theirs: Content) -> Content | None:
    """None where both sides changed the same part in different ways."""
    if ours == base:
        return theirs
    taken: dict[str, Any] = {}
    for names in PARTS:
        was, here, there = ([getattr(content, name) for name in names] for content in (base, ours, theirs))
        if there not in (was, here):
            if here != was:
                return None
            taken |= dict(zip(names, there, strict=True))
    return replace(ours, **taken)


def _as_known(value: Any, known: Any) -> Any:
    """A table gives a number or a list back as text."""
    is_its_text = isinstance(value, str) and known is not None and orjson.dumps(known).decode() == value
    return known if is_its_text and not isinstance(known, str) else value
