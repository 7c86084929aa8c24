"""Reads the lists and dicts that the program gives a name, as one document."""

import ast
import warnings
from typing import Any

from corpus.formats import limits
from corpus.formats.errors import FormatError
from corpus.formats.fields.documents import read_program
from corpus.formats.files import File
from corpus.formats.records import Reading, ReadOptions


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    reading.format = "Python"
    limits.within_size(len(file.text), limits.MAX_PROGRAM_BYTES, "The program")
    try:
        with warnings.catch_warnings(action="ignore"):  # About the program's own escapes.
            program = ast.parse(file.text)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise FormatError(f"The program is damaged at line {getattr(error, 'lineno', None) or 1}.") from error
    found: dict[str, Any] = {}
    for node in ast.walk(program):
        if isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(node.value, ast.List | ast.Tuple | ast.Dict):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            name = getattr(target, "id", None) or getattr(target, "attr", "default")
            found[f"{name} {len(found) + 1}" if name in found else name] = _value(node.value, 1)
    read_program(found, options, reading)


def _value(node: ast.expr | None, depth: int) -> Any:
    """None for what only running the program would tell."""
    limits.within(depth, limits.MAX_NESTING, "levels of nesting")
    if isinstance(node, ast.List | ast.Tuple):
        return [_value(entry, depth + 1) for entry in node.elts]
    if isinstance(node, ast.Dict):
        pairs = zip(node.keys, node.values, strict=True)
        return {str(key.value): _value(entry, depth + 1) for key, entry in pairs if isinstance(key, ast.Constant)}
    if isinstance(node, ast.Call):
        # `Question(text="…", answer="…")` is an object, and `Question("…", "…")` is a row.
        named = {word.arg: _value(word.value, depth + 1) for word in node.keywords if word.arg}
        row = [_value(entry, depth + 1) for entry in node.args]
        return {f"Column {number}": cell for number, cell in enumerate(row, 1)} | named if named else row
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return f"-{_value(node.operand, depth + 1)}"
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str | int | float) else None
