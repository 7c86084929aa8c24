"""YAML documents, which are read like JSON."""

import re

from corpus.formats.definition import Format, Match
from corpus.formats.files import File

_EXTENSIONS = (".yaml", ".yml")
_LIST_OF_OBJECTS = re.compile(r"^( *)- [a-z]\w*: .*\n\1  [a-z]\w*:", re.MULTILINE)


def _match(file: File) -> Match:
    if file.start and file.extension in _EXTENSIONS:
        return Match.SURE
    return Match.MARKS if file.extension != ".md" and _LIST_OF_OBJECTS.search(file.start[:2_000]) else Match.NO


FORMAT = Format(__name__, _EXTENSIONS, _match)
