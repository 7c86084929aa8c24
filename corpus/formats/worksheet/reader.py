"""Plain text: one exercise a line, with its answers inline."""

import re

from corpus.content import Content
from corpus.formats.errors import FormatError
from corpus.formats.files import File
from corpus.formats.gaps import find_inline
from corpus.formats.notation import is_editors_notation, parse_inline
from corpus.formats.records import Reading, ReadOptions, Record

_HEADING = re.compile(r"#+ +(.*)")
_LIST_MARK = re.compile(r"(?:(\d{1,4})[.)]|[•*])\s+")


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    reading.format = "Plain text"
    lines = [(number, line.strip()) for number, line in enumerate(file.text.split("\n"), 1) if line.strip()]
    marks = [mark for _, line in lines if (mark := _LIST_MARK.match(line))]
    # A lone `3. Mai …` is a date, so numbers are taken off only where they make a list.
    is_list = len(marks) * 2 > len(lines) and marks[0][1] in ("1", None)
    section = ""
    for number, line in lines:
        if heading := _HEADING.fullmatch(line):
            section = heading[1]
        else:
            mark = _LIST_MARK.match(line) if is_list else None
            reading.add(f"line {number}", _record, line[mark.end() :] if mark else line, section)


def _record(place: str, line: str, section: str) -> Record:
    if is_editors_notation(line):
        return Record(parse_inline(line), section=section, place=place)
    inline = find_inline(line)
    if not inline:
        raise FormatError("The line has no answer. Put it in square brackets: Wir fahren mit [dem] Zug.")
    return Record(Content(*inline), section=section, place=place)
