"""Reading a nested document, whichever format it was written in."""

from typing import Any

from corpus.formats.errors import NoExercises
from corpus.formats.fields.items import read_items
from corpus.formats.fields.shapes import Shapes
from corpus.formats.fields.tree import Tree
from corpus.formats.records import Reading, ReadOptions


def read_document(document: Any, options: ReadOptions, reading: Reading) -> None:
    """`document` is made of dicts, lists and plain values, and its nesting has been checked."""
    tree = Tree(options.columns)
    items = tree.items(document)
    tree.name_sections()
    read_items(items, options, reading)
    if reading.records and tree.passed_over:
        lists = ", ".join(f"{name[:40]} ({count:,})" for name, count in tree.passed_over.most_common(10))
        reading.note(f"These lists hold no exercises, and were not read: {lists}.")


def read_program(values: dict[str, Any], options: ReadOptions, reading: Reading, kind: str = "program code") -> None:
    """Of all the values that are written out in a program, by their names, those that may be exercises."""
    banks = {name: value for name, value in values.items() if holds_exercises(value, options)}
    lists = {name: value for name, value in values.items() if isinstance(value, list) and len(value) > 1}
    if not banks and Shapes(options.columns).parallel(values):
        banks = {"default": values}
    banks = banks or {name: value for name, value in lists.items() if isinstance(value[0], dict)}
    if not banks:
        raise NoExercises(f"This is {kind}, and no list of exercises is written out in it.")
    read_document(banks if len(banks) > 1 else next(iter(banks.values())), options, reading)


def holds_exercises(document: Any, options: ReadOptions) -> bool:
    return Shapes(options.columns).holds(document)
