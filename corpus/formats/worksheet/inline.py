"""Text with one exercise a line, each with its answers inline."""

import re

from corpus.content import Content
from corpus.formats.errors import FormatError
from corpus.formats.gaps import CLOZE, check_unambiguous, count_inline, find_inline, has_blank
from corpus.formats.notation import is_editors_notation, parse_inline
from corpus.formats.records import Reading, Record
from corpus.formats.worksheet.lines import Kind, Line, titles_a_key

_STARRED_TITLE = re.compile(r"\*+[^*]*(?:\*+(?::|\s[-–—]|$)|:\*)")
_NAMED_BLANK = re.compile(r"\[(?:blank|gap|lücke)\]", re.IGNORECASE)


def has_one_a_line(lines: list[Line]) -> bool:
    """Most lines hold their own answers, or nearly all if some other line gives or needs one apart."""
    filled = [line for line in lines if line.kind not in (Kind.EMPTY, Kind.HEADING)]
    others = [
        line for line in filled if line.kind not in (Kind.TEXT, Kind.NUMBERED, Kind.BULLET) or not _is_inline(line.text)
    ]
    is_apart = any(line.mark in ("answers", "fold") or has_blank(line.text) for line in others)
    is_apart = is_apart or any(line.kind is Kind.HEADING and titles_a_key(line.text) for line in lines)
    return bool(filled) and len(others) <= len(filled) * (0.2 if is_apart else 0.5)


def read(lines: list[Line], reading: Reading, unit: str) -> None:
    numbers = [line.mark for line in lines if line.kind is Kind.NUMBERED]
    # A lone `3. Mai …` is a date, so numbers are taken off only where they make a list.
    is_list = numbers[:1] == ["1"] or len(numbers) > 3
    section = ""
    for line in lines:
        if line.kind is Kind.HEADING:
            section = line.text
        elif line.kind not in (Kind.EMPTY, Kind.END):
            is_marked = line.kind is Kind.BULLET or (line.kind is Kind.NUMBERED and is_list)
            reading.add(
                f"{unit} {line.number}", _record, line.text if is_marked else line.written or line.text, section
            )


def _is_inline(text: str) -> bool:
    """Stars at the start of a line make a title, and stars beside a blank make a cue."""
    if "[" in text or "{" in text:
        return not _NAMED_BLANK.search(text) and bool(is_editors_notation(text) or count_inline(text))
    return bool(count_inline(text)) and not has_blank(text) and not _STARRED_TITLE.match(text)


def _record(place: str, text: str, section: str) -> Record:
    if is_editors_notation(text):
        return Record(parse_inline(text), section=section, place=place)
    inline = not _NAMED_BLANK.search(text) and find_inline(text)
    if not inline:
        raise FormatError("The line has no answer. Put it in square brackets: Wir fahren mit [dem] Zug.")
    check_unambiguous(() if CLOZE.search(text) else inline[1])
    return Record(Content(*inline), section=section, place=place)
