"""Exercises written out as text or Markdown: worksheets, Aiken, cards, or one exercise a line."""

import re

from corpus.formats.definition import Format, Match
from corpus.formats.files import File

_MARKDOWN = (".md", ".markdown")
_ITEM_OR_ANSWER = re.compile(
    r"^(?:\**\d{1,3}[.)]\** [^\t\n]*$|[Aa][.)] [^\t\n,;]*\s\s*[Bb][.)] |ANSWER: )", re.MULTILINE
)


def _match(file: File) -> Match:
    if file.is_zipped:
        return Match.NO
    if file.extension in _MARKDOWN:
        return Match.EXTENSION
    return Match.LAYOUT if len(_ITEM_OR_ANSWER.findall(file.start)) > 1 else Match.ANY_TEXT


FORMAT = Format(__name__, (".txt", *_MARKDOWN), _match)
