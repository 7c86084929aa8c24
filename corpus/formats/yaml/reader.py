"""Reads YAML with every value as it was typed: `no`, `on` and `10:30` are answers here, not booleans or numbers."""

import re
from typing import Any

import yaml

from corpus.formats import limits
from corpus.formats.errors import FormatError, NoExercises
from corpus.formats.fields.documents import read_document
from corpus.formats.files import File
from corpus.formats.records import Reading, ReadOptions

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CONSTANTS = {"true": True, "True": True, "false": False, "False": False, "null": None, "~": None, "": None}
_INTEGER = re.compile(r"0|[1-9][0-9]{0,14}")


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    reading.format = "YAML"
    try:
        _check_nesting(file.text)
        builder = _Builder()
        documents = [builder.value(node) for node in yaml.compose_all(file.text, _LOADER)]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f" at line {mark.line + 1}, column {mark.column + 1}" if mark else ""
        raise FormatError(f"The YAML is damaged{place}: {getattr(error, 'problem', None) or error}.") from error
    documents = [document for document in documents if isinstance(document, dict | list)]
    if not documents:
        raise NoExercises("The YAML holds no list of exercises.")
    read_document(documents if len(documents) > 1 else documents[0], options, reading)


def _check_nesting(text: str) -> None:
    """Before the tree is built, since the library builds it by recursion in C."""
    depth = 0
    for event in yaml.parse(text, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        limits.within(depth, limits.MAX_NESTING, "levels of nesting")


class _Builder:
    """Counts the values, since a few aliases can stand for very many."""

    def __init__(self) -> None:
        self._count = 0

    def value(self, node: yaml.Node, depth: int = 1) -> Any:
        self._count += 1
        limits.within(self._count, limits.MAX_YAML_VALUES, "values in the YAML")
        limits.within(depth, limits.MAX_NESTING, "levels of nesting")
        if isinstance(node, yaml.SequenceNode):
            return [self.value(entry, depth + 1) for entry in node.value]
        if isinstance(node, yaml.MappingNode):
            own = {str(key.value): self.value(entry, depth + 1) for key, entry in node.value}
            return own.pop("<<") | own if isinstance(own.get("<<"), dict) else own
        if getattr(node, "style", None):
            return node.value
        return int(node.value) if _INTEGER.fullmatch(node.value) else _CONSTANTS.get(node.value, node.value)
