"""An import's preview as text for a terminal."""

from collections.abc import Iterator
from typing import Any

from corpus.importing.preview import Preview

_COUNTS = {
    "new": "new",
    "changed": "changed",
    "unchanged": "unchanged",
    "missing": "missing from the file",
    "skipped": "skipped",
}
_SHOWN = 10


def preview_lines(preview: Preview) -> Iterator[str]:
    for file in preview["files"]:
        yield from _file_lines(file)
    counts = preview["counts"]
    yield from _listed("Changed", [_difference(each) for each in preview["changed"]], counts["updates"])
    yield from decision_lines(preview)
    yield ", ".join(f"{counts[name]:,} {words}" for name, words in _COUNTS.items()) + f", {counts['bad']:,} bad"


def decision_lines(preview: Preview) -> Iterator[str]:
    """What was decided for the person, and the option that decides otherwise."""
    counts = preview["counts"]
    for sheet in preview["sheets"]:
        yield f"{sheet['name']}: {sheet['text']} (Otherwise: {'--new-source' if sheet['same'] else '--same-source'}.)"
    proposals, conflicts = ([_difference(each) for each in preview[name]] for name in ("proposals", "conflicts"))
    yield from _listed("Proposed as edits (--add-as-new adds them instead)", proposals, counts["proposals"])
    yield from _listed(
        "Changed both here and in the file (ours stays without --take-file)", conflicts, counts["conflicts"]
    )
    missing = [f"{each['section']}: {each['exercise']['line']}" for each in preview["missing"]]
    yield from _listed("Missing from the file (left alone without --retire-missing)", missing, counts["missing"])
    locked = [f"{each['exercise']['line']} ({each['reason']})" for each in preview["locked"]]
    yield from _listed("Locked, so left in place", locked, counts["locked"])
    if counts["missing_keepers"]:
        yield f"{counts['missing_keepers']:,} of the missing were kept in place of a retired exercise."
    if counts["still_retired"]:
        yield f"Retired here, and staying retired: {counts['still_retired']:,}."


def remark_lines(file: dict[str, Any]) -> Iterator[str]:
    yield from file["notes"]
    if file["skipped"]:
        yield f"Skipped, as types that cannot be read: {_tally(file['skipped'])}"
    for problem in file["problems"]:
        yield f"Bad row, {problem['place']}: {problem['cause']}"


def _file_lines(file: dict[str, Any]) -> Iterator[str]:
    yield f"{file['name']}: {file['format']}, {file['exercises']:,} importable"
    if file["columns"]:
        yield "  Columns: " + ", ".join(f"{column['header']}={column['role']}" for column in file["columns"])
    if file["languages"]:
        yield f"  Language: {_tally(file['languages'])}"
    for sample in file["samples"]:
        exercise = sample["exercise"]
        wrong = f"  (not: {', '.join(exercise['distractors'])})" if exercise["distractors"] else ""
        yield f"  {sample['place']}: {exercise['line']}{wrong}"
    yield from (f"  {line}" for line in remark_lines(file))


def _tally(items: list[dict[str, Any]]) -> str:
    return ", ".join(f"{item['name']} ({item['count']:,})" for item in items)


def _difference(each: dict[str, Any]) -> str:
    sides = " → ".join(filter(None, (each["here"]["line"], each["in_file"]["line"])))
    return f"{each['about']}{', ' if each['place'] else ''}{each['place']}: {sides}"


def _listed(title: str, lines: list[str], count: int) -> Iterator[str]:
    if lines:
        yield f"{title}:"
        yield from (f"  {line}" for line in lines[:_SHOWN])
        if (more := max(count, len(lines)) - _SHOWN) > 0:
            yield f"  and {more:,} more"
