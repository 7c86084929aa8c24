"""What a person is shown of a plan, as plain JSON that the page, the API and the command share."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, zip_longest
from typing import Any

from rapidfuzz.distance import Indel

from corpus.content import Content
from corpus.formats.edits.parts import differing_parts
from corpus.importing.matches import Match
from corpus.importing.plan import Difference, Plan
from corpus.importing.sheets import File
from corpus.wording import counted

Preview = dict[str, Any]

SAMPLES = 5
LISTED = 100
_CONTEXT = 200


def preview_of(files: Sequence[File], plan: Plan) -> Preview:
    """Every bad row is listed. The other lists stop at LISTED, and `counts` has their full lengths."""
    keepers = {each.kept_instead_id for each in plan.snapshot.exercises if not each.is_active}
    proposed = {each.key.removeprefix("edit-") for each in plan.proposals}
    changed = [*plan.section_changes, *(each for pk, each in plan.changed.items() if str(pk) not in proposed)]
    return {
        "counts": {
            "new": len(plan.additions),
            "changed": len(plan.changed),
            "unchanged": plan.matched - len(plan.changed),
            "missing": len(plan.missing),
            "skipped": sum(sum(file.reading.skipped.values()) for file in files),
            "bad": sum(problem.is_row for file in files for problem in file.reading.problems),
            "conflicts": len(plan.conflicts),
            "proposals": len(plan.proposals),
            "still_retired": plan.still_retired,
            "new_sections": len(plan.sections),
            "updates": len(changed),
            "locked": len(plan.held),
            "missing_keepers": sum(each.pk in keepers for each in plan.missing),
        },
        "refusals": [_storable(f"{file.name}, {each}") for file in files for each in file.reading.refusals],
        "files": [_file(file) for file in files],
        "sheets": [note for match in plan.matches if (note := _decision(match))],
        "new_sections": [section.title for section in plan.sections.values()][:LISTED],
        "changed": _differences(changed),
        "proposals": _differences(plan.proposals),
        "conflicts": _differences(plan.conflicts),
        "missing": [
            {
                "id": each.source_id,
                "section": plan.snapshot.sections[each.section_id].title,
                "exercise": _shown(each.content),
            }
            for each in plan.missing[:LISTED]
        ],
        "locked": [{"reason": reason, "exercise": _shown(each.content)} for each, reason in plan.held[:LISTED]],
        "findings": plan.findings,
    }


def summary_of(files: Sequence[File], plan: Plan) -> str:
    names = [file.name for file in files]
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
    if plan.held:
        parts.append(f"{len(plan.held):,} locked and left in place")
    if bad := sum(len(file.reading.problems) for file in files):
        parts.append(f"{counted(bad, 'bad row')} left out")
    return f"Imported {' and '.join(names) if len(names) < 3 else f'{len(names)} files'}: {', '.join(parts)}"


def _file(file: File) -> dict[str, Any]:
    reading = file.reading
    records = reading.records
    roles = reading.columns | reading.variants
    samples = records[:: max(1, len(records) // SAMPLES)][:SAMPLES]
    return {
        "name": file.name,
        "format": reading.format,
        "exercises": len(records),
        # Lists, since PostgreSQL does not keep the order of an object's keys.
        "columns": [
            {"header": _storable(header), "role": role, "example": _storable(reading.examples.get(header, ""))}
            for header, role in roles.items()
        ],
        "headers": [list(map(_storable, headers)) for headers in reading.headers.values()],
        "header_row": reading.header_row,
        "encoding": reading.encoding,
        "x_is_empty": file.options.x_is_empty,
        "languages": [{"name": code, "count": count} for code, count in reading.languages.items()],
        "skipped": [
            {"name": _storable(kind), "count": count} for kind, count in Counter(reading.skipped).most_common()
        ],
        "notes": [_storable(note) for note in reading.notes],
        "x_answers": reading.x_answers,
        "problems": [
            {"place": problem.place, "cause": _storable(problem.cause)}
            for problem in reading.problems
            if problem.is_row
        ],
        "samples": [
            {"place": each.place, "id": each.id, "section": each.section, "exercise": _shown(each.content)}
            for each in samples
        ],
    }


def _storable(text: str) -> str:
    """These quote the file, and PostgreSQL stores no NUL and no half of a surrogate pair."""
    return text.replace("\0", "\ufffd").encode(errors="replace").decode()


def _decision(match: Match) -> dict[str, Any] | None:
    """Said only where an earlier import came into question."""
    if match.sources:
        names = sorted({each.source or "exercises written here" for each in match.exercises.values()}) or [match.name]
        earlier = ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
        known = f"{len(match.exercises):,} of {counted(len(match.sheet.rows), 'row')}"
        text = f"Updates what came from {earlier}: {known} known."
        if match.is_extract:
            text += " This is an export or a part of that file, so its changes go into the change list."
        elif reused := _reused_numbers(match):
            text += f" In {counted(reused, 'row')} a known number has quite another text, which is added as new."
        return {"name": match.sheet.name, "same": True, "text": text}
    if match.is_set_apart:
        return {"name": match.sheet.name, "same": False, "text": "Kept apart from earlier imports, as you chose."}
    if match.rejected:
        source, found = match.rejected
        reason = "The name is the same, but the exercises are others."
        if found.shared_ids:
            reason = f"They share {counted(found.shared_ids, 'id')}, but the exercises under those ids are others."
        return {"name": match.sheet.name, "same": False, "text": f"Kept apart from the earlier {source.name}. {reason}"}
    return None


def _reused_numbers(match: Match) -> int:
    found = set(match.exercises.values())
    holders = (source.by_id.get(row.id) for row in match.open_rows.values() for source in match.sources)
    return sum(each is not None and each.is_active and each not in found for each in holders)


def _differences(differences: Sequence[Difference]) -> list[dict[str, Any]]:
    return [_difference(each) for each in differences[:LISTED]]


def _difference(each: Difference) -> dict[str, Any]:
    here, in_file = each.here, each.in_file
    if each.about == "Text" and isinstance(here, Content) and isinstance(in_file, Content):
        about = ", ".join(differing_parts(here, in_file)).capitalize()
        sides = {"here": _shown(here, in_file), "in_file": _shown(in_file, here)}
    else:
        about, sides = each.about, {"here": _shown(here), "in_file": _shown(in_file)}
    return {"key": each.key, "about": about, "place": each.place, **sides}


def _shown(value: Content | str, other: Content | str = "") -> dict[str, Any]:
    """`parts` are the text and its answers, with the words that `other` lacks marked. A title has only `line`."""
    if isinstance(value, str):
        return {"line": value}
    words = _words(value)
    if isinstance(other, Content):
        for edit in Indel.editops([text for _, text in words], [text for _, text in _words(other)]):
            if edit.tag == "delete" and words[edit.src_pos][0] == "text":
                words[edit.src_pos] = ("differs", words[edit.src_pos][1])
    parts = []
    for kind, run in groupby(words, key=lambda word: word[0]):
        texts = [text for _, text in run]
        parts += [{"kind": kind, "text": text} for text in (texts if kind == "gap" else ["".join(texts)])]
    return {
        "line": value.inline,
        "parts": parts,
        "distractors": list(dict.fromkeys(wrong or "∅" for gap in value.gaps for wrong in gap.distractors)),
        "language": value.language,
        "type": "" if value.type == "gap" else value.definition.label,
        "context": value.context[:_CONTEXT],
    }


def _words(content: Content) -> list[tuple[str, str]]:
    plain, words = content.plain, []
    keys = [" + ".join((gap.answer, *gap.alternatives)) if gap.all_required else gap.answer for gap in plain.gaps]
    for piece, key in zip_longest(plain.pieces, keys if plain.definition.needs_answer or any(keys) else ()):
        words += [("text", word) for word in re.findall(r"\w+|\W", piece)] + [("gap", key)] * (key is not None)
    return words + [word for pair in plain.pairs for word in (("gap", " = ".join(pair)), ("text", " "))]
