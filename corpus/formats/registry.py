"""Every format. A new one is a folder whose `__init__.py` defines FORMAT, and its name here."""

from importlib import import_module

from corpus.formats.definition import Format, Match
from corpus.formats.errors import NoExercises
from corpus.formats.files import File

_FOLDERS = (
    "json",
    "table",
    "moodle",
    "gift",
    "anki",
    "h5p",
    "yaml",
    "javascript",
    "worksheet",
)

FORMATS: list[Format] = [import_module(f"corpus.formats.{folder}").FORMAT for folder in _FOLDERS]
EXTENSIONS = tuple(dict.fromkeys(extension for format in FORMATS for extension in format.extensions))
WRITERS = {name: writer for format in FORMATS for name, writer in format.writers.items()}


def format_of(file: File) -> Format:
    matches = [format.match(file) for format in FORMATS]
    if max(matches) is Match.NO:
        raise NoExercises("The archive is not a workbook, an H5P package or an Anki package.")
    return FORMATS[matches.index(max(matches))]
