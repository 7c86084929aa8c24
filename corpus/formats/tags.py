"""Moodle and Anki have no field for language or level, so tags carry them there and back."""

from collections.abc import Iterable
from urllib.parse import quote, unquote

from corpus.formats.languages import language_code
from corpus.formats.records import Record

RETIRED = "dittograph::retired"
_LANGUAGE = "dittograph::language::"
_LEVEL = "dittograph::level::"


def own_tags(record: Record) -> list[str]:
    pairs = ((_LANGUAGE, record.content.language), (_LEVEL, record.level))
    return [prefix + quote(value) for prefix, value in pairs if value]


def split_tags(tags: Iterable[str]) -> tuple[str, str, list[str]]:
    """The language, the level, and the author's own tags."""
    language, level, others = "", "", []
    for tag in tags:
        if tag.startswith(_LANGUAGE):
            language = language_code(tag.removeprefix(_LANGUAGE))
        elif tag.startswith(_LEVEL):
            level = unquote(tag.removeprefix(_LEVEL))
        elif tag:
            others.append(tag)
    return language, level, others
