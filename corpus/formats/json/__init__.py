"""JSON Lines, which is the native form, and JSON documents."""

import re

from corpus.formats.definition import Format, Match, Writer
from corpus.formats.files import File

_EXTENSIONS = (".json", ".jsonl", ".ndjson")
_OPENING = re.compile(r'\{\s*"[^\n]*?"\s*:|\[\s*(?:\{\s*"|"|\]\s*$)')


def _match(file: File) -> Match:
    if file.start and file.extension in _EXTENSIONS:
        return Match.EXTENSION
    return Match.MARKS if _OPENING.match(file.start) else Match.NO


FORMAT = Format(
    __name__, _EXTENSIONS, _match, {"jsonl": Writer("JSON Lines", "jsonl", "application/x-ndjson")}, updates=True
)
