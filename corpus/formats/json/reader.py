"""JSON Lines, and JSON documents that hold a list of exercises."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import orjson

from corpus.formats import limits
from corpus.formats.checks import check_nesting
from corpus.formats.errors import FormatError
from corpus.formats.fields.roles import assign_roles, simplified, usual_role
from corpus.formats.fields.rows import Layout
from corpus.formats.files import File
from corpus.formats.gaps import count_inline
from corpus.formats.records import Reading, ReadOptions, Record

_INHERITED = frozenset({"section", "language", "level", "instruction"})
_ANSWERING = frozenset({"answers", "gaps", "options", "distractors"})


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    """People mix up .json and .jsonl, so the content decides."""
    text = file.text
    try:
        document = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        limits.within(text.count("\n{"), limits.MAX_ROWS, "rows")
        lines = text.split("\n")
        if text.lstrip().startswith("[") or not any(line[:1] == "{" and line.rstrip()[-1] == "}" for line in lines):
            raise FormatError(
                f"The JSON is damaged at line {error.lineno}, column {error.colno}: {error.msg}."
            ) from error
        reading.format = "JSON Lines"
        items = [
            (f"line {number}", item)
            for number, line in enumerate(lines, 1)
            if line.strip()
            for item in _line(line, options)
        ]
    else:
        if not isinstance(document, dict | list):
            raise FormatError("The JSON holds a single value, not a list of exercises.")
        check_nesting(document)
        from corpus.formats.h5p import reader as h5p

        if library := h5p.library_of(document):
            return h5p.read_content(document, library, "", reading)
        found = list(_exercises(document, {}, options))
        is_one_line = found == [document] and "\n" not in text.strip()
        reading.format = "JSON Lines" if is_one_line else "JSON"
        items = [(f"{'line' if is_one_line else 'item'} {number}", item) for number, item in enumerate(found, 1)]
    return _add(items, options, reading)


def _line(line: str, options: ReadOptions) -> list[Any]:
    try:
        item = orjson.loads(line)
        if not isinstance(item, dict) or "text" in item:
            return [item]
        check_nesting(item)
    except orjson.JSONDecodeError as error:
        return [FormatError(f"The JSON is damaged at column {error.colno}: {error.msg}.")]
    except FormatError as error:
        return [error]
    return list(_exercises(item, {}, options))


def _exercises(node: Any, inherited: dict[str, Any], options: ReadOptions) -> Iterator[Any]:
    """Wrappers such as `{"title": …, "exercises": […]}` hand their section and language down."""
    if isinstance(node, list):
        for item in node:
            yield from _exercises(item, inherited, options)
    elif isinstance(node, str):
        yield inherited | {"text": node}
    elif not isinstance(node, dict):
        yield node
    elif children := _children(node, options):
        own = {"section": next((node[key] for key in node if simplified(key) in ("title", "name")), None)}
        own |= {usual_role(key): node[key] for key in node if usual_role(key) in _INHERITED}
        own = {role: value for role, value in own.items() if isinstance(value, str)}
        are_sections = len(children) > 1 and len(children) == len(node)
        for key, child in children.items():
            named: dict[str, Any] = {"section": key} if are_sections and isinstance(child, list) else {}
            if isinstance(child, dict) and not _children(child, options):
                named = {"id": key if are_sections else node.get("id")}
            yield from _exercises(child, inherited | named | own, options)
    else:
        present = set(map(usual_role, node)) if inherited else ()
        yield {role: value for role, value in inherited.items() if role not in present} | node


def _children(node: dict[str, Any], options: ReadOptions) -> dict[str, Any]:
    """The parts of a wrapper that hold exercises. Empty if the object is an exercise itself."""
    roles = {key: options.columns.get(key) or usual_role(key) for key in node}
    if not _ANSWERING.isdisjoint(roles.values()):
        return {}
    children = {key: value for key, value in node.items() if _holds_exercises(value)}
    if any(role == "text" and isinstance(node[key], str) for key, role in roles.items()):
        # Beside a text of its own, only a list that has answers makes the object a wrapper.
        return {key: value for key, value in children.items() if isinstance(value, list) and _has_answers(value[0])}
    return children or (node if all(isinstance(value, dict) for value in node.values()) else {})


def _has_answers(value: Any) -> bool:
    return isinstance(value, dict) and not _ANSWERING.isdisjoint(map(usual_role, value))


def _holds_exercises(value: Any) -> bool:
    if isinstance(value, dict):
        return _has_answers(value) or any(map(_holds_exercises, value.values()))
    return isinstance(value, list) and any(
        isinstance(item, dict) or (isinstance(item, str) and " " in item and count_inline(item)) for item in value
    )


def _add(items: list[tuple[str, Any]], options: ReadOptions, reading: Reading) -> None:
    limits.within(len(items), limits.MAX_ROWS, "rows")
    shapes = defaultdict(list)
    for _, item in items:
        if isinstance(item, dict):
            shapes[tuple(item)].append(item)
    layouts = {}
    for headers, rows in shapes.items():
        roles = assign_roles(headers, options.columns)
        reading.columns |= roles
        limits.within(len(reading.columns), limits.MAX_COLUMNS, "different fields")
        layouts[headers] = Layout(roles)
        if note := layouts[headers].learn_keys(rows).value:
            reading.note(note)

    def build(place: str, item: Any) -> Record:
        if isinstance(item, dict):
            return layouts[tuple(item)].record(place, item)
        raise item if isinstance(item, FormatError) else FormatError("This is not a JSON object.")

    for place, item in items:
        reading.add(place, build, item)
