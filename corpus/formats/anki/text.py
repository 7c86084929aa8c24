"""Anki's "Notes in Plain Text"."""

import re
from collections.abc import Callable

from corpus.formats.anki.notes import note_record
from corpus.formats.errors import FormatError
from corpus.formats.markup import maybe_html, to_html
from corpus.formats.records import Reading, Record
from corpus.formats.table.sheets import find_delimiter, split_rows

_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|", "colon": ":"}
_SPECIAL_COLUMNS = ("guid", "deck", "notetype", "tags")
_AS_HTML: dict[str, Callable[[str], str]] = {"true": str, "false": to_html}
_TOP = re.compile(r"(?:#.*\n|\n)*")


def read(text: str, reading: Reading) -> None:
    reading.format = "Anki text"
    text += "\n"
    top = next(_TOP.finditer(text))[0]
    settings = {key.lower(): value for key, value in re.findall(r"^#([\w ]+):(.*)", top, re.MULTILINE)}
    body = text[len(top) :]
    separator = _separator(settings.get("separator", "")) or find_delimiter(body) or "\t"
    columns = {name: _column(settings, name) for name in _SPECIAL_COLUMNS if f"{name} column" in settings}
    if columns and body.strip() and separator not in body:
        raise FormatError("The rows do not use the separator that the #separator line names. Correct that line.")
    as_html = _AS_HTML.get(settings.get("html", "").strip().lower(), maybe_html)

    def build(place: str, cells: list[str] | FormatError) -> Record:
        if isinstance(cells, FormatError):
            raise cells
        own = {name: cells[column] for name, column in columns.items() if column < len(cells)}
        fields = [as_html(cell) for column, cell in enumerate(cells) if column not in columns.values()]
        deck, note_type = (own.get(name) or settings.get(name, "").strip() for name in ("deck", "notetype"))
        tags = f"{own.get('tags', '')} {settings.get('tags', '')}"
        return note_record(place, fields, own.get("guid", ""), deck, note_type, tags)

    for number, cells in enumerate(split_rows(body, separator, comment="#"), top.count("\n") + 1):
        if isinstance(cells, FormatError) or any(cells):
            reading.add(f"row {number}", build, cells)
    if not reading.records and "data-cloze=" in body:
        reading.note("This is an export of cards, which has lost its gaps. In Anki, export “Notes in Plain Text”.")


def _separator(written: str) -> str:
    separator = _SEPARATORS.get(written.strip().lower()) or written[:1]
    if separator and separator not in _SEPARATORS.values():
        raise FormatError(f"“{written[:20]}” is not one of Anki's separators: {', '.join(_SEPARATORS)}.")
    return separator


def _column(settings: dict[str, str], name: str) -> int:
    written = re.match(r"\s*([1-9][0-9]{0,3})\b", settings[f"{name} column"])
    if not written:
        raise FormatError(f"The header “#{name} column” needs a column number, counted from 1.")
    return int(written[1]) - 1
