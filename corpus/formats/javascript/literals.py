"""The lists and objects that are written out in a program, as plain values."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import orjson
import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from corpus.formats import limits
from corpus.formats.checks import check_nesting
from corpus.formats.errors import FormatError

_ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F]{1,5})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "", "\n": ""}
_CONSTANTS = {"true": True, "false": False}
_AROUND_A_VALUE = frozenset({"as_expression", "satisfies_expression", "parenthesized_expression"})
_NAMING = {"variable_declarator": "name", "assignment_expression": "left", "pair": "key"}
_PUNCTUATION = frozenset({"comment", "spread_element", "method_definition", "shorthand_property_identifier"})


def literals(text: str) -> dict[str, Any]:
    """Each outermost list or object, by the name that the program gives it."""
    root = _parsed(text)
    found: dict[str, Any] = {}
    for node in _outermost(root):
        if node.has_error:
            raise FormatError(f"The program is damaged at line {_first_error(node).start_point[0] + 1}.")
        name = base = _name_of(node)
        while name in found:
            name = f"{base} {len(found) + 1}"
        found[name] = _value(node, 1)
    if root.has_error and _first_error(root).end_byte - _first_error(root).start_byte > len(text) // 4:
        raise FormatError(f"The program is damaged after line {_first_error(root).start_point[0] + 1}.")
    return found


def only_literal(text: str) -> Any:
    """The value, if the text is one sound list or object and nothing else."""
    if len(text) > limits.MAX_PROGRAM_BYTES:
        return None
    root = _parsed(f"({text}\n)")
    found = [] if root.has_error else list(_outermost(root))
    return _value(found[0], 1) if len(found) == 1 and _is_plain(found[0]) else None


def _parsed(text: str) -> Node:
    limits.within_size(len(text), limits.MAX_PROGRAM_BYTES, "The program")
    return Parser(Language(tree_sitter_typescript.language_tsx())).parse(text.encode()).root_node


def _nodes(root: Node, stop_at: tuple[str, ...] = ()) -> Iterator[Node]:
    stack = [root]
    while stack:
        yield (node := stack.pop())
        if node.type not in stop_at:
            stack += reversed(node.children)


def _outermost(root: Node) -> Iterator[Node]:
    nodes = _nodes(root, ("array", "object"))
    return (node for node in nodes if (node.type in ("array", "object") and node.is_named) or _parses_json(node))


def _parses_json(node: Node) -> bool:
    return node.type == "call_expression" and _source(node.child_by_field_name("function")) == "JSON.parse"


def _is_plain(root: Node) -> bool:
    """A missing comma between two lists is sound JavaScript, but not what its author meant."""
    return not any(
        node.type.endswith("_expression") and node.type != "unary_expression" or node.type == "identifier"
        for node in _nodes(root, ("string",))
    )


def _first_error(root: Node) -> Node:
    return next((node for node in _nodes(root) if node.is_error or node.is_missing), root)


def _name_of(node: Node) -> str:
    parent = node.parent
    while parent and parent.type not in _NAMING:
        parent = parent.parent
    name = parent.child_by_field_name(_NAMING[parent.type]) if parent else None
    return _source(name).rpartition(".")[2][:80] if name else "default"


def _source(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


def _value(node: Node | None, depth: int) -> Any:
    """None for what only running the program would tell."""
    limits.within(depth, limits.MAX_NESTING, "levels of nesting")
    if node is None:
        return None
    kind = node.type
    if kind == "string":
        return _unescaped(_source(node)[1:-1])
    parts = [child for child in node.named_children if child.type not in _PUNCTUATION]
    if kind == "object":
        return {
            _key(pair.child_by_field_name("key")): _value(pair.child_by_field_name("value"), depth + 1)
            for pair in parts
        }
    if kind == "array":
        return [_value(part, depth + 1) for part in parts]
    if kind == "template_string":
        return None if any(part.type == "template_substitution" for part in parts) else _unescaped(_source(node)[1:-1])
    if kind in ("number", "unary_expression"):
        written = _source(node)
        return int(written) if re.fullmatch(r"-?\d{1,15}", written) else written
    if kind in _AROUND_A_VALUE:
        return _value(parts[0], depth + 1)
    if kind == "binary_expression":
        sides = [_value(part, depth + 1) for part in parts]
        return "".join(sides) if all(isinstance(side, str) for side in sides) else None
    if kind in ("call_expression", "new_expression") and (arguments := node.child_by_field_name("arguments")):
        # `question({…})` is that object, and `new Question("…", […], 1)` is a row.
        values = [_value(part, depth + 1) for part in arguments.named_children if part.type not in _PUNCTUATION]
        if _parses_json(node) and values and isinstance(values[0], str):
            with suppress(orjson.JSONDecodeError):
                check_nesting(values := [orjson.loads(values[0])], depth)
        called = node.child_by_field_name("function")
        if called and called.type == "member_expression" and called.named_children[0].type == "array":
            return _value(called.named_children[0], depth + 1)
        return values[0] if len(values) == 1 else values
    return _CONSTANTS.get(kind)


def _key(node: Node | None) -> str:
    return _unescaped(_source(node)[1:-1]) if node and node.type == "string" else _source(node)


def _unescaped(written: str) -> str:
    def plain(escape: re.Match[str]) -> str:
        return _ESCAPED.get(escape[4], escape[4]) if escape[4] else chr(int(escape[1] or escape[2] or escape[3], 16))

    if "\\" not in written:
        return written
    return _ESCAPE.sub(plain, written).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
