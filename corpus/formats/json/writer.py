"""Writing the native record: one exercise as a JSON object."""

from collections.abc import Sequence
from typing import Any

import orjson

from corpus.formats.fields.roles import EXTRA_PREFIX, usual_role
from corpus.formats.records import Record, Written


def write(records: Sequence[Record], retired: Sequence[Record]) -> Written:
    return Written(b"".join(orjson.dumps(fields) + b"\n" for fields in records_to_dicts(records)))


def record_to_dict(record: Record) -> dict[str, Any]:
    content, gaps = record.content, record.content.gaps
    fields: dict[str, Any] = {
        "id": record.id,
        "section": record.section,
        "language": content.language,
        "text": content.text,
        "answers": [gap.answer for gap in gaps],
        "distractors": _shared_or_each([gap.distractors for gap in gaps]),
    }
    explanations, hints = [gap.explanation for gap in gaps], [gap.hint for gap in gaps]
    optional = {
        "alternatives": _shared_or_each([gap.alternatives for gap in gaps]),
        "explanations": any(explanations) and explanations,
        "gap_hints": any(hints) and hints,
        "level": record.level,
        "instruction": content.instruction,
        "hint": content.hint,
        "media": list(content.media),
    }
    fields |= {name: value for name, value in optional.items() if value}
    for name, value in content.extra.items():
        could_mislead = usual_role(name) != "extra" or name.startswith(EXTRA_PREFIX)
        fields[EXTRA_PREFIX + name if could_mislead else name] = value
    return fields


def records_to_dicts(records: Sequence[Record]) -> list[dict[str, Any]]:
    """Where sheets share ids, each object names its sheet, so that one file can hold them all."""
    objects = [record_to_dict(record) for record in records]
    ids = [record.id for record in records if record.id]
    if len(set(ids)) < len(ids):
        for fields, record in zip(objects, records, strict=True):
            fields["source_sheet"] = record.source
    return objects


def _shared_or_each(per_gap: list[tuple[str, ...]]) -> list[Any]:
    return list(per_gap[0]) if len(set(per_gap)) == 1 else [list(own) for own in per_gap]
