"""What a person is shown of a plan, as plain JSON that the page, the API and the command share."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from corpus.content import Content
from corpus.formats.gaps import counted
from corpus.importing.matching import Match
from corpus.importing.plans import Difference, Plan
from corpus.importing.sheets import File

Preview = dict[str, Any]

SAMPLES = 5
LISTED = 100


def preview_of(files: Sequence[File], plan: Plan) -> Preview:
    """Every bad row is listed. The other lists stop at LISTED, and `counts` has their full lengths."""
    keepers = {each.kept_instead_id for each in plan.stock.exercises if not each.is_active}
    proposed = {each.key.removeprefix("edit-") for each in plan.proposals}
    changed = [*plan.section_changes, *(each for pk, each in plan.changed.items() if str(pk) not in proposed)]
    return {
        "counts": {
            "new": len(plan.additions),
            "changed": len(plan.changed),
            "unchanged": plan.matched - len(plan.changed),
            "missing": len(plan.missing),
            "skipped": sum(sum(file.reading.skipped.values()) for file in files),
            "bad": sum(len(file.reading.problems) for file in files),
            "conflicts": len(plan.conflicts),
            "proposals": len(plan.proposals),
            "still_retired": plan.still_retired,
            "new_sections": len(plan.sections),
            "updates": len(changed),
            "missing_keepers": sum(each.pk in keepers for each in plan.missing),
        },
        "files": [_file(file) for file in files],
        "sheets": [note for match in plan.matches if (note := _decision(match))],
        "new_sections": [section.title for section in plan.sections.values()][:LISTED],
        "changed": _differences(changed),
        "proposals": _differences(plan.proposals),
        "conflicts": _differences(plan.conflicts),
        "missing": [
            {
                "id": each.source_id,
                "section": plan.stock.sections[each.section_id].title,
                "exercise": _shown(each.content),
            }
            for each in plan.missing[:LISTED]
        ],
        "findings": plan.findings,
    }


def summary_of(names: Sequence[str], plan: Plan) -> str:
    counts = {
        "new": len(plan.additions),
        "changed": len(plan.changed),
        "unchanged": plan.matched - len(plan.changed),
        "retired" if plan.retires else "missing": len(plan.missing),
    }
    parts = [f"{count:,} {name}" for name, count in counts.items() if count or name == "new"]
    if plan.section_changes:
        parts.append(f"{counted(len(plan.section_changes), 'change')} to sections")
    if kept := sum(not plan.takes(conflict) for conflict in plan.conflicts):
        parts.append(f"{counted(kept, 'change')} made here kept")
    return f"Imported {' and '.join(names) if len(names) < 3 else f'{len(names)} files'}: {', '.join(parts)}"


def _file(file: File) -> dict[str, Any]:
    reading = file.reading
    records = reading.records
    samples = records[:: max(1, len(records) // SAMPLES)][:SAMPLES]
    return {
        "name": file.name,
        "format": reading.format,
        "exercises": len(records),
        # Lists, since PostgreSQL does not keep the order of an object's keys.
        "columns": [{"header": _storable(header), "role": role} for header, role in reading.columns.items()],
        "languages": [{"name": code, "count": count} for code, count in reading.languages.items()],
        "skipped": [
            {"name": _storable(kind), "count": count} for kind, count in Counter(reading.skipped).most_common()
        ],
        "notes": [_storable(note) for note in reading.notes],
        "x_answers": sum(gap.answer in ("X", "x") for record in records for gap in record.content.gaps),
        "problems": [{"place": problem.place, "cause": _storable(problem.cause)} for problem in reading.problems],
        "samples": [
            {"place": each.place, "id": each.id, "section": each.section, "exercise": _shown(each.content)}
            for each in samples
        ],
    }


def _storable(text: str) -> str:
    """These quote the file, and PostgreSQL stores no NUL."""
    return text.replace("\0", "\ufffd")


def _decision(match: Match) -> dict[str, Any] | None:
    """Said only where an earlier import came into question."""
    if match.sources:
        names = sorted({each.source or "exercises written here" for each in match.exercises.values()}) or [match.name]
        earlier = ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
        known = f"{len(match.exercises):,} of {counted(len(match.sheet.rows), 'row')}"
        return {"name": match.sheet.name, "same": True, "text": f"Updates what came from {earlier}: {known} known."}
    if match.is_set_apart:
        return {"name": match.sheet.name, "same": False, "text": "Kept apart from earlier imports, as you chose."}
    if match.rejected:
        source, found = match.rejected
        reason = "The name is the same, but the exercises are others."
        if found.shared_ids:
            reason = f"They share {counted(found.shared_ids, 'id')}, but the exercises under those ids are others."
        return {"name": match.sheet.name, "same": False, "text": f"Kept apart from the earlier {source.name}. {reason}"}
    return None


def _differences(differences: Sequence[Difference]) -> list[dict[str, Any]]:
    return [
        {
            "key": each.key,
            "about": _about(each),
            "place": each.place,
            "here": _shown(each.here),
            "in_file": _shown(each.in_file),
        }
        for each in differences[:LISTED]
    ]


def _about(difference: Difference) -> str:
    if isinstance(difference.here, Content) and isinstance(difference.in_file, Content):
        return ", ".join(differing_parts(difference.here, difference.in_file)).capitalize()
    return difference.about


def differing_parts(one: Content, other: Content) -> list[str]:
    def parts(content: Content) -> dict[str, object]:
        gaps = content.gaps
        return {
            "text": content.text,
            "answers": [(gap.answer, gap.alternatives) for gap in gaps],
            "distractors": [gap.distractors for gap in gaps if gap.distractors],
            "explanations": [gap.explanation for gap in gaps if gap.explanation],
            "hints": [hint for hint in (content.hint, *(gap.hint for gap in gaps)) if hint],
            "language": content.language,
            "instruction": content.instruction,
            "media": content.media,
            "other fields": content.extra,
        }

    theirs = parts(other)
    return [name for name, value in parts(one).items() if value != theirs[name]]


def _shown(value: Content | str) -> dict[str, Any]:
    """`parts` are text and answers in turn. A plain value, such as a title, has only `line`."""
    if isinstance(value, str):
        return {"line": value}
    *heads, tail = value.pieces
    return {
        "line": value.inline,
        "parts": [*(part for head, gap in zip(heads, value.gaps, strict=True) for part in (head, gap.answer)), tail],
        "distractors": list(dict.fromkeys(wrong or "∅" for gap in value.gaps for wrong in gap.distractors)),
        "language": value.language,
    }
