"""Several values in one cell: `den|der`, `den, der`, or a JSON list where no separator would be safe."""

import ast
import re
from typing import Any

import orjson

from corpus.formats.decoding import unix_lines
from corpus.formats.errors import FormatError

# A comma between digits is a decimal comma, and a slash needs spaces, so `3,5` and `1/2` stay whole.
SEPARATORS = tuple(map(re.compile, (r"\n", r"\|", ";", r"(?<!\d),|,(?!\d)", " / ")))
_LOOSE_SEPARATORS = tuple(map(re.compile, (",", "/", r"\.(?: ?\.)+|…+|[，、；／・]", " [-–—] |[–—]", " +")))
_ANY_SEPARATOR = re.compile(r"[\n|;,]| / ")


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return (unix_lines(value) if "\r" in value else value).strip()
    if isinstance(value, dict | list):
        raise FormatError(f"Text was expected, but there is {'a list' if isinstance(value, list) else 'an object'}.")
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


def unpacked(value: Any) -> Any:
    """The list that a cell spells out, as JSON or as pandas writes it; else the value itself."""
    if not (isinstance(value, str) and (value[:1] + value[-1:] == "[]" or value[:2] + value[-1:] == '{"}')):
        return value
    try:
        return orjson.loads(value)
    except orjson.JSONDecodeError:
        pass
    try:
        found = ast.literal_eval(value) if value.startswith(("['", "[['", "[{'", '["')) else value
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return value
    return found if isinstance(found, list) else value


def as_list(value: Any) -> list[str]:
    value = unpacked(value)
    if isinstance(value, list):
        return [as_text(item) for item in value if item is not None]
    if isinstance(value, dict):
        return [as_text(item) for item in value.values()]
    text = as_text(value)
    if _ANY_SEPARATOR.search(text):
        for separator in SEPARATORS:
            if len(parts := separator.split(text)) > 1:
                return [part.strip() for part in parts if part.strip()] or [text]
    return [text] if text else []


def split_at_bars(value: Any) -> list[str]:
    if isinstance(value, list):
        return as_list(value)
    text = as_text(value)
    return ("|" in text and [part.strip() for part in text.split("|") if part.strip()]) or [text]


def split_in(text: str, count: int, loosely: bool = True) -> list[str] | None:
    """The parts, if some separator gives just this many."""
    for separator in SEPARATORS + _LOOSE_SEPARATORS * loosely:
        if len(parts := separator.split(text)) == count:
            return [part.strip() for part in parts]
    return None


def lists_per_gap(value: Any, count: int) -> list[list[str]]:
    """A list for each gap, from one list that they share or from one each: `den, der | die, das`."""
    value = unpacked(value)
    if isinstance(value, list) and list in map(type, value):
        if len(value) != count:
            raise FormatError(f"There are {len(value)} lists of options or alternatives, but {count} gaps.")
        return [as_list(item if isinstance(item, list) else [item]) for item in value]
    shared = as_list(value)
    if isinstance(value, str) and len(shared) == count > 1:
        each = [as_list(part) for part in shared]
        if any(len(own) > 1 for own in each):
            return each
    return [shared] * count


def packed(values: list[Any]) -> str:
    """A cell that reads back as exactly these values: joined by bars where that is safe, else as JSON."""
    if all(
        isinstance(value, str) and value and value[0] != "[" and not _ANY_SEPARATOR.search(value) for value in values
    ):
        return "|".join(values)
    return orjson.dumps(values).decode()
