"""Anki's "Notes in Plain Text"."""

import re
from collections.abc import Callable

from corpus.formats.anki.notes import Note
from corpus.formats.errors import FormatError
from corpus.formats.markup import maybe_html, to_html
from corpus.formats.table.sheets import find_delimiter, split_rows

_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|", "colon": ":"}
_SPECIAL_COLUMNS = ("guid", "deck", "notetype", "tags")
_AS_HTML: dict[str, Callable[[str], str]] = {"true": str, "false": to_html}
_TOP = re.compile(r"(?:#.*\n|\n)*")


def notes(text: str) -> tuple[list[Note], str]:
    """With the separator."""
    text += "\n"
    top = next(_TOP.finditer(text))[0]
    settings = {key.lower(): value for key, value in re.findall(r"^#([\w ]+):(.*)", top, re.MULTILINE)}
    body = text[len(top) :]
    separator = _separator(settings.get("separator", "")) or find_delimiter(body) or "\t"
    columns = {name: _column(settings, name) for name in _SPECIAL_COLUMNS if f"{name} column" in settings}
    if columns and body.strip() and separator not in body:
        raise FormatError("The rows do not use the separator that the #separator line names. Correct that line.")
    html = settings.get("html", "").strip().lower()
    as_html = _AS_HTML.get(html, maybe_html)

    def note(number: int, cells: list[str] | FormatError) -> Note:
        place = f"row {number}"
        if isinstance(cells, FormatError):
            return Note(place, [], row=number, damage=str(cells))
        own = {name: cells[column] for name, column in columns.items() if column < len(cells)}
        fields = [as_html(cell) for column, cell in enumerate(cells) if column not in columns.values()]
        deck, note_type = (own.get(name) or settings.get(name, "").strip() for name in ("deck", "notetype"))
        tags = f"{own.get('tags', '')} {settings.get('tags', '')}".strip()
        has_tags = "tags" in columns or "tags" in settings
        return Note(
            place, fields, own.get("guid", ""), note_type, deck, tags if has_tags else None, html != "false", number
        )

    rows = enumerate(split_rows(body, separator, comment="#"), top.count("\n") + 1)
    return [note(number, cells) for number, cells in rows if isinstance(cells, FormatError) or any(cells)], separator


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
