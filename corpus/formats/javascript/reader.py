"""Reads the program's lists and objects as one document."""

from corpus.formats.errors import NoExercises
from corpus.formats.fields.tree import holds_exercises, read_document
from corpus.formats.files import File
from corpus.formats.javascript.literals import literals
from corpus.formats.records import Reading, ReadOptions


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    reading.format = "JavaScript"
    found = {name: value for name, value in literals(file.text).items() if value}
    banks = {name: value for name, value in found.items() if holds_exercises(value, options)}
    banks = banks or {
        name: value
        for name, value in found.items()
        if isinstance(value, list) and len(value) > 1 and isinstance(value[0], dict)
    }
    if not banks:
        raise NoExercises("This is program code, and no list of exercises is written out in it.")
    read_document(banks if len(banks) > 1 else next(iter(banks.values())), options, reading)
