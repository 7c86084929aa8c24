"""Saying what an export does not carry, and of which exercises."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from corpus.content import Content
from corpus.formats.records import Record
from corpus.wording import counted, excerpt

MEDIA = "Only the names of pictures and sounds are written, not their files."
NAMED = 100
_IN_A_LINE = 5
_READERS_NOTES = ("moodle_type", "moodle_gaps", "anki_note_type")


@dataclass
class Loss:
    """`exercises` names the first of them. A remark on the whole export has none."""

    text: str
    count: int = 0
    exercises: list[str] = field(default_factory=list)
    # There can be no such export.
    is_refusal: bool = False

    def __str__(self) -> str:
        if not self.count:
            return self.text
        more = f"; and {self.count - _IN_A_LINE:,} more" if self.count > _IN_A_LINE else ""
        return f"{self.text} {counted(self.count, 'exercise')}: {'; '.join(self.exercises[:_IN_A_LINE])}{more}"


class Losses:
    def __init__(self) -> None:
        self._by_text: dict[str, Loss] = {}

    def __iter__(self) -> Iterator[Loss]:
        return iter(self._by_text.values())

    def add(self, text: str, record: Record | None = None) -> None:
        loss = self._by_text.get(text) or self._by_text.setdefault(text, Loss(text))
        loss.count += record is not None
        if record and loss.count <= NAMED:
            name = record.content.extra.get("name") or record.place or ("" if record.id[:3] == "dg-" else record.id)
            loss.exercises.append(excerpt(record.content.plain) + (f" ({name})" if name else ""))


def unplaced_fields(content: Content, carried: Collection[str]) -> Iterator[str]:
    names = (name for name in content.extra if name not in carried and name not in _READERS_NOTES)
    return (f"The format has no place for the field “{name}”." for name in names)
