"""JSON Lines, and JSON documents that hold a list of exercises."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import orjson

from corpus.formats import limits
from corpus.formats.checks import check_nesting
from corpus.formats.columns import assign_roles, simplified, usual_role
from corpus.formats.errors import FormatError
from corpus.formats.native import records_to_dicts
from corpus.formats.records import Reading, ReadOptions, Record, Written
from corpus.formats.rows import Layout

_INHERITED = frozenset({"section", "language", "level", "instruction"})
_ANSWERING = frozenset({"answers", "gaps", "options", "distractors"})


def read(text: str, options: ReadOptions, reading: Reading) -> None:
    """People mix up .json and .jsonl, so the content decides."""
    try:
        document = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        lines = text.split("\n", limits.MAX_ROWS * 2)
        if text.lstrip().startswith("[") or not any(line[:1] == "{" and line.rstrip()[-1] == "}" for line in lines):
            raise FormatError(
                f"The JSON is damaged at line {error.lineno}, column {error.colno}: {error.msg}."
            ) from error
        reading.format = "JSON Lines"
        items = [(f"line {number}", _parsed(line)) for number, line in enumerate(lines, 1) if line.strip()]
    else:
        if not isinstance(document, dict | list):
            raise FormatError("The JSON holds a single value, not a list of exercises.")
        check_nesting(document)
        from corpus.formats import h5p

        if library := h5p.library_of(document):
            return h5p.read_content(document, library, "", reading)
        found = list(_exercises(document, {}, options))
        is_one_line = found == [document] and "\n" not in text.strip()
        reading.format = "JSON Lines" if is_one_line else "JSON"
        items = [(f"{'line' if is_one_line else 'item'} {number}", item) for number, item in enumerate(found, 1)]
    return _add(items, options, reading)


def write(records: Sequence[Record], retired: Sequence[Record]) -> Written:
    return Written(b"".join(orjson.dumps(fields) + b"\n" for fields in records_to_dicts(records)))


def _parsed(line: str) -> Any:
    try:
        return orjson.loads(line)
    except orjson.JSONDecodeError as error:
        return FormatError(f"The JSON is damaged at column {error.colno}: {error.msg}.")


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
            named = {"section": key} if are_sections and isinstance(child, list) else {}
            yield from _exercises(child, inherited | named | own, options)
    else:
        present = set(map(usual_role, node)) if inherited else ()
        yield {role: value for role, value in inherited.items() if role not in present} | node


def _children(node: dict[str, Any], options: ReadOptions) -> dict[str, Any]:
    """The parts of a wrapper that hold exercises. Empty if the object is an exercise itself."""
    roles = {key: options.columns.get(key) or usual_role(key) for key in node}
    if any(role in _ANSWERING or (role == "text" and isinstance(node[key], str)) for key, role in roles.items()):
        return {}
    lists = {key: value for key, value in node.items() if _holds_objects(value)}
    return lists or (node if all(isinstance(value, dict) for value in node.values()) else {})


def _holds_objects(value: Any) -> bool:
    if isinstance(value, dict):
        return any(map(_holds_objects, value.values()))
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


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
