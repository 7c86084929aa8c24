"""Anki's packages, and its "Notes in Plain Text"."""

import re

from corpus.formats.definition import Format, Match, Writer
from corpus.formats.files import File
from corpus.formats.gaps import CLOZE
from corpus.formats.table.sheets import find_delimiter, has_header

HEADER = re.compile(r"#(?:separator|html|tags|columns|notetype|deck|\w+ column):", re.IGNORECASE)


def _match(file: File) -> Match:
    if HEADER.match(file.start) or any(name.startswith("collection.anki2") for name in file.members):
        return Match.SURE
    line = file.start.partition("\n")[0]
    has_notes = CLOZE.search(line) or (line.startswith("#") and find_delimiter(file.start) == "\t")
    is_other = line.startswith(('{"', "[{", '["', "<?xml", "<quiz")) or file.extension == ".md"
    return Match.SURE if has_notes and not is_other and not has_header(file.start) else Match.NO


FORMAT = Format(
    __name__,
    (".apkg", ".colpkg", ".txt"),
    _match,
    {
        "anki": Writer("Anki text", "txt", "text/plain; charset=utf-8"),
        "apkg": Writer("Anki package", "apkg", "application/apkg", "write_package"),
    },
    updates=True,
)
