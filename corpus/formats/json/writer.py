"""Writing the native record: one exercise as a JSON object."""

from collections.abc import Iterable
from typing import Any, BinaryIO

import orjson

from corpus.formats.fields.roles import EXTRA_PREFIX, usual_role
from corpus.formats.records import Record

NOTES: dict[str, tuple[str, ...]] = {}

# A value that is none of ours, such as the type "grammar", is carried, and goes out under its own name again.
_CARRIED_IF_UNREAD = ("type", "context", "tokens", "pairs")


def write(records: Iterable[Record], out: BinaryIO) -> None:
    out.writelines(orjson.dumps(record_to_dict(record), option=orjson.OPT_APPEND_NEWLINE) for record in records)


def losses(record: Record) -> Iterable[str]:
    return ()


def record_to_dict(record: Record) -> dict[str, Any]:
    """A record has a `source` only where ids would collide without it."""
    content, gaps = record.content, record.content.gaps
    answers, alternatives = [gap.answer for gap in gaps], _shared_or_each([gap.alternatives for gap in gaps])
    if content.type != "gap" and gaps[0].all_required:
        answers, alternatives = [*answers, *alternatives], []
    fields: dict[str, Any] = {"id": record.id, "section": record.section, "language": content.language}
    if content.needs_type:
        fields["type"] = content.type
    fields |= {"text": content.text, "answers": answers if content.definition.needs_answer or any(answers) else []}
    fields["distractors"] = _shared_or_each([gap.distractors for gap in gaps])
    explanations, hints = [gap.explanation for gap in gaps], [gap.hint for gap in gaps]
    optional = {
        "alternatives": alternatives,
        "tokens": list(content.tokens),
        "pairs": list(map(list, content.pairs)),
        "explanations": any(explanations) and explanations,
        "gap_hints": any(hints) and hints,
        "level": record.level,
        "instruction": content.instruction,
        "context": content.context,
        "hint": content.hint,
        "media": list(content.media),
    }
    fields |= {name: value for name, value in optional.items() if value}
    for name, value in content.extra.items():
        is_free = usual_role(name) == "extra" or (name in _CARRIED_IF_UNREAD and name not in fields)
        fields[name if is_free and not name.startswith(EXTRA_PREFIX) else EXTRA_PREFIX + name] = value
    return fields | {"source_sheet": record.source} if record.source else fields


def _shared_or_each(per_gap: list[tuple[str, ...]]) -> list[Any]:
    return list(per_gap[0]) if len(set(per_gap)) == 1 else [list(own) for own in per_gap]
