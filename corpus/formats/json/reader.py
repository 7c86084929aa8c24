"""JSON Lines, and JSON documents that hold exercises."""

import re
from typing import Any

import orjson

from corpus.formats import limits
from corpus.formats.checks import check_nesting
from corpus.formats.errors import FormatError, NoExercises
from corpus.formats.fields.documents import read_document
from corpus.formats.fields.items import Item, read_items
from corpus.formats.fields.tree import Tree
from corpus.formats.files import File
from corpus.formats.records import Reading, ReadOptions
from corpus.formats.spool import spool_file

# The lines of a larger file wait on disk, which takes a fifth longer.
_BYTES_HELD = 25 * limits.MEGABYTE
_WHOLE_LINE = re.compile(r"^\{.*\}[ \t]*$", re.MULTILINE)
_TWO_LINES = re.compile(r"\{.*\}\n\{")
_OPEN_LINE = re.compile(r"(?://.*\s*)*+(?:\[|\{\s*\n|\{[^\n]*[\[{]\s*\n|/\*)")


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    """People mix up .json and .jsonl, so the content decides."""
    if _TWO_LINES.match(file.start):
        return _read_lines(file, options, reading)
    text = file.text
    try:
        document, is_strict = orjson.loads(text), True
    except orjson.JSONDecodeError as error:
        if "\n" in text.strip() and not _OPEN_LINE.match(file.start) and _WHOLE_LINE.search(text):
            return _read_lines(file, options, reading)
        document, is_strict = _with_comments(text, error), False
    if not isinstance(document, dict | list):
        raise NoExercises("The JSON holds a single value, not a list of exercises.")
    check_nesting(document)
    if isinstance(document, dict) and re.search(r'"(?:behaviour|library|blanksList|textField)"', text):
        from corpus.formats.h5p import reader as h5p

        if library := h5p.library_of(document):
            return h5p.read_content(document, library, "", reading)
    is_one_line = is_strict and isinstance(document, dict) and "\n" not in text.strip()
    if is_one_line and [item.address for item in Tree(options.columns).items(document)] == [()]:
        return _read_lines(file, options, reading)
    reading.format = "JSON"
    return read_document(document, options, reading)


def _with_comments(text: str, error: orjson.JSONDecodeError) -> Any:
    """Comments and a comma after the last entry are common in files written by hand, and leave no doubt."""
    from corpus.formats.javascript.literals import only_literal

    document = only_literal(text)
    if document is None:
        raise FormatError(f"The JSON is damaged at line {error.lineno}, column {error.colno}: {error.msg}.") from error
    return document


def _read_lines(file: File, options: ReadOptions, reading: Reading) -> None:
    reading.format = "JSON Lines"
    tree, items = Tree(options.columns), []
    with file.stream() as lines, spool_file() as spool:
        for number, line in enumerate(lines, 1):
            limits.within(number, limits.MAX_LINES, "lines")
            for item in _in_line(line.lstrip("\ufeff").rstrip("\n"), number, tree):
                item.place = f"line {number}"
                if len(file.data) > _BYTES_HELD:
                    item.put_away(spool)
                items.append(item)
                limits.within(len(items), limits.MAX_ROWS, "rows")
        tree.name_sections()
        read_items(items, options, reading)


def _in_line(line: str, number: int, tree: Tree) -> list[Item]:
    try:
        value = orjson.loads(line)
        if not isinstance(value, dict) or ("text" in value and "answers" in value):
            return [Item(value, (number,))]
        check_nesting(value)
        return tree.items(value, (number,))
    except orjson.JSONDecodeError as error:
        damage = FormatError(f"The JSON is damaged at column {error.colno}: {error.msg}.")
        return [Item(damage, (number,), {"line": line})] if line.strip() and not line.startswith(("//", "```")) else []
    except FormatError as error:
        return [Item(error, (number,))]
