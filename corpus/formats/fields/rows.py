"""One row of a table, or one JSON object, as a record."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from corpus.content import GAP, Content, Gap, with_gaps
from corpus.exercise_types import TYPES
from corpus.formats import limits
from corpus.formats.errors import FormatError
from corpus.formats.fields.answers import Cells, accepted_answers, build_gaps, flagged_options, lists_of, spread
from corpus.formats.fields.cells import as_list, as_text, split_at_bars, unpacked
from corpus.formats.fields.keys import KeyStyle, key_style
from corpus.formats.fields.roles import EXTRA_PREFIX, GAP_NUMBERS, ROLES, assign_roles, is_of_one_gap, simplified
from corpus.formats.gaps import CLOZE, count_blanks, find_inline, place
from corpus.formats.languages import language_code
from corpus.formats.records import Record

Row = Mapping[str, Any]

_GAP_NUMBER = frozenset({"no", "nr", "number", *GAP_NUMBERS, "gap", "index", "position", "id", "gapid"})
_TEXT_ROLES = frozenset(
    {"text", "id", "section", "level", "language", "instruction", "source_sheet", "type", "context"}
)
_CHOICE_ROLES = frozenset({"distractors", "options", "alternatives"})
_LIST_ROLES = ROLES.keys() - _TEXT_ROLES - {"extra", "ignore"}


class Layout:
    """Reads the rows that share one set of headers."""

    def __init__(self, roles: Mapping[str, str]) -> None:
        self.headers: dict[str, list[str]] = {}
        for header, role in roles.items():
            self.headers.setdefault(role, []).append(header)
        self.key_style = KeyStyle.TEXT
        self._texts = [(role, headers[0]) for role, headers in self.headers.items() if role in _TEXT_ROLES]
        self._lists = [(role, headers) for role, headers in self.headers.items() if role in _LIST_ROLES]
        self._by_gap = {role for role, headers in self._lists if role in _CHOICE_ROLES and is_of_one_gap(headers[0])}
        self._extra = [(header.removeprefix(EXTRA_PREFIX), header) for header in self.headers.get("extra", ())]

    def learn_keys(self, rows: Iterable[Row]) -> KeyStyle:
        if "options" in self.headers and "answers" in self.headers:
            is_index = "index" in simplified(self.headers["answers"][0])
            self.key_style = key_style(filter(None, map(self._key_and_options, rows)), is_index)
        return self.key_style

    def record(self, where: str, row: Row, section: str = "", source: str = "") -> Record:
        texts = {role: as_text(row.get(header)) for role, header in self._texts}
        if not texts.get("text"):
            raise FormatError(
                "The exercise has no text." if "text" in texts else "No field was recognised as the text."
            )
        limits.within(len(texts["text"]), limits.MAX_EXERCISE_BYTES, "characters in the exercise")
        cells = self._cells(row)
        kind = texts.get("type", "")
        if kind in TYPES and kind != "gap":
            accepted = [answer for cell in cells.get("answers", ()) for answer in split_at_bars(unpacked(cell))]
            text, gaps = with_gaps([texts["text"]]), tuple(build_gaps([accepted or [""]], cells, self.key_style))
        else:
            text, gaps = self._placed(texts["text"], cells)
        content = Content(
            text,
            gaps,
            language_code(texts.get("language", "")),
            texts.get("instruction", ""),
            _hint(cells["hint"][0]) if "hint" in cells else "",
            tuple(name for cell in cells["media"] for name in _media(cell) if name) if "media" in cells else (),
            {name: row[header] for name, header in self._extra if header in row}
            | ({"type": kind} if kind and kind not in TYPES else {}),
            type=kind,
            context=texts.get("context", ""),
            tokens=tuple(as_list(cells["tokens"][0])) if "tokens" in cells else (),
            pairs=_pairs(unpacked(cells["pairs"][0])) if "pairs" in cells else (),
        )
        section, source = texts.get("section") or section, texts.get("source_sheet") or source
        return Record(content, texts.get("id", ""), section, texts.get("level", ""), source, where)

    def _cells(self, row: Row) -> Cells:
        cells = {}
        for role, headers in self._lists:
            values = list(map(row.get, headers))
            if any(values) or 0 in values:
                cells[role] = list(map(as_list, values)) if role in self._by_gap else values
        return cells

    def _placed(self, text: str, cells: Cells) -> tuple[str, tuple[Gap, ...]]:
        listed = unpacked((cells.get("gaps") or cells.get("answers") or [None])[0])
        if isinstance(listed, list) and set(map(type, listed)) == {dict} and not flagged_options(listed):
            limits.within(len(listed), limits.MAX_GAPS, "gaps")
            gaps, numbers = zip(*map(_listed_gap, listed), strict=True)
            return place(text, gaps, () if None in numbers else numbers)
        if accepted := accepted_answers(text, cells):
            return place(text, spread(build_gaps(accepted, cells, self.key_style), text))
        lacks_answer = GAP in text and "answers" in self.headers and not CLOZE.search(text)
        if not lacks_answer and (inline := find_inline(_without_markup(text))):
            found = build_gaps([[gap.answer, *gap.alternatives] for gap in inline[1]], cells, KeyStyle.APART)
            return inline[0], tuple(replace(a, hint=a.hint or b.hint) for a, b in zip(found, inline[1], strict=True))
        if count_blanks(text):
            raise FormatError("The text has a gap, but no answer. Write - where the answer is nothing.")
        raise FormatError("The text has no gap and no answer.")

    def _key_and_options(self, row: Row) -> tuple[str, list[str]] | None:
        try:
            cells = self._cells(row)
            accepted = accepted_answers(as_text(row.get(self.headers.get("text", [""])[0])), cells)
            options = lists_of(cells, "options", len(accepted))
        except FormatError:
            return None  # Reported when the row itself is read.
        return (accepted[0][0], options[0]) if accepted and accepted[0] and any(options[0]) else None


def _without_markup(text: str) -> str:
    """Tables made for Anki hold HTML."""
    if CLOZE.search(text) and ("<" in text or "&" in text):
        from corpus.formats.markup import maybe_html, plain

        return plain(maybe_html(text))
    return text


def _pairs(value: Any) -> tuple[tuple[str, str], ...]:
    pairs = list(map(as_list, value)) if isinstance(value, list) else [[]]
    if any(len(pair) != 2 for pair in pairs):
        raise FormatError('Each pair needs two sides: [["left", "right"], …].')
    return tuple((left, right) for left, right in pairs)


def _hint(value: Any) -> str:
    return "; ".join(as_list(value)) if isinstance(value, list) else as_text(value)


def _media(value: Any) -> list[str]:
    """Only a bar separates here, since addresses hold commas and semicolons."""
    return split_at_bars(unpacked(value))


def _listed_gap(entry: Row) -> tuple[Gap, int | None]:
    """An entry of `gaps` is a small row of its own."""
    numbering = [key for key in entry if simplified(key) in _GAP_NUMBER and str(entry[key]).isdecimal()]
    roles = assign_roles([key for key in entry if key not in numbering], {})
    layout = Layout({key: "gap_hints" if role == "hint" else role for key, role in roles.items()})
    cells = layout._cells(entry)
    accepted = [answer for group in accepted_answers("", cells) for answer in group]
    if not accepted and not any(entry[key] == "" for key in layout.headers.get("answers", ())):
        raise FormatError("An entry in the list of gaps has no correct answer.")
    gap = build_gaps([accepted or [""]], cells, layout.learn_keys([entry]))[0]
    return gap, int(str(entry[numbering[0]])[:9]) if numbering else None
