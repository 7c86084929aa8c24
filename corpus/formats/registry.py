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
    "qti",
    "hotpotatoes",
    "word",
    "xml",
    "yaml",
    "python",
    "javascript",
    "worksheet",
)

_OTHER_PROGRAMS = (".c", ".cpp", ".cs", ".css", ".dart", ".go", ".java", ".kt", ".php", ".rb", ".rs", ".sql", ".swift")

FORMATS: list[Format] = [import_module(f"corpus.formats.{folder}").FORMAT for folder in _FOLDERS]
EXTENSIONS = tuple(dict.fromkeys(extension for format in FORMATS for extension in format.extensions))
WRITERS = {name: writer for format in FORMATS for name, writer in format.writers.items()}


def format_of(file: File) -> Format:
    if file.extension in _OTHER_PROGRAMS:
        raise NoExercises("This is program code in a language that is not read. Save its exercises as JSON or CSV.")
    matches = [format.match(file) for format in FORMATS]
    if max(matches) is Match.NO:
        names = ", ".join(name[:40] for name in file.members[:3])
        raise NoExercises(
            f"The archive is not a workbook, a Word document or a known package. Unpack it: it holds {names}."
        )
    return FORMATS[matches.index(max(matches))]
