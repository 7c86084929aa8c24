"""GIFT, Moodle's plain-text question format."""

import re

from corpus.formats.definition import Format, Match
from corpus.formats.files import File

_MARKS = re.compile(
    r"^[ \t]*(?:\$CATEGORY:|::[^\n]*::)|(?<![{\\])\{\s*(?:[=~#]|(?:T|F|TRUE|FALSE)\s*[#}])", re.MULTILINE
)


def _match(file: File) -> Match:
    if file.start and file.extension == ".gift":
        return Match.EXTENSION
    return Match.MARKS if _MARKS.search(file.start) else Match.NO


FORMAT = Format(__name__, (".gift", ".txt"), _match, updates=True)
