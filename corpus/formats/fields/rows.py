"""One row of a table, or one JSON object, as a record."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from corpus.content import GAP, Content, Gap, with_gaps
from corpus.exercise_types import TYPES
from corpus.formats import limits
from corpus.formats.errors import FormatError
from corpus.formats.fields import types
from corpus.formats.fields.answers import Cells, accepted_answers, answer_cells, build_gaps, options_of
from corpus.formats.fields.cells import as_list, as_text, split_at_bars, unpacked
from corpus.formats.fields.guesses import Guess, guess_roles
from corpus.formats.fields.keys import Key, KeyStyle, key_style
from corpus.formats.fields.names import GAP_NUMBERS
from corpus.formats.fields.options import split_labelled
from corpus.formats.fields.roles import EXTRA_PREFIX, ROLES, is_of_one_gap, simplified
from corpus.formats.gaps import CLOZE, count_blanks, find_inline, gap_at, place, place_one, words_in_blanks
from corpus.formats.languages import language_code
from corpus.formats.records import Record

Row = Mapping[str, Any]
Placed = tuple[str, tuple[Gap, ...]]

_GAP_NUMBER = frozenset({"no", "nr", "number", *GAP_NUMBERS, "gap", "index", "position", "id", "gapid", "n", "num"})
_TEXT_ROLES = frozenset({"id", "section", "level", "language", "instruction", "source_sheet", "type", "context"})
_CHOICE_ROLES = frozenset({"distractors", "options", "alternatives"})
_REMARK_ROLES = frozenset({"explanations", "hint", "gap_hints", "media"})
_LIST_ROLES = ROLES.keys() - _TEXT_ROLES - {"text", "text_after", "extra", "ignore"}
_NEVER_GAPPED = frozenset({"truefalse", "order", "matching", "open"})
_ROWS_FOR_KEYS = 5_000
_NOTHING: Mapping[str, str] = {}


class Layout:
    """Reads the rows that share one set of headers."""

    def __init__(self, guess: Guess) -> None:
        self.guess = guess
        self.headers: dict[str, list[str]] = {}
        for header, role in guess.roles.items():
            self.headers.setdefault(role, []).append(header)
        # By whether the key is a number in the file itself, as it can be in JSON.
        self.key_styles = {False: KeyStyle.TEXT, True: KeyStyle.FROM_ZERO}
        self._text = self.headers.get("text", [None])[0]
        self._texts = [(role, headers[0]) for role, headers in self.headers.items() if role in _TEXT_ROLES]
        self._lists = [(role, headers) for role, headers in self.headers.items() if role in _LIST_ROLES]
        self._by_gap = {role for role, headers in self._lists if role in _CHOICE_ROLES and is_of_one_gap(headers[0])}
        self._extra = [(header.removeprefix(EXTRA_PREFIX), header) for header in self.headers.get("extra", ())]

    def record(self, where: str, row: Row, given: Mapping[str, str] = _NOTHING) -> Record:
        """`given` is what the row's surroundings say, by role: its sheet, its section, its passage."""
        extra = {name: row[header] for name, header in self._extra if header in row}
        texts = dict(given)
        for role, header in self._texts:
            value = row.get(header)
            if isinstance(value, dict | list):
                extra[header] = value
            elif value := as_text(value):
                texts[role] = value
        written_type = texts.get("type", "")
        if written_type and written_type not in TYPES and "type" in self.headers:
            extra[self.headers["type"][0]] = row.get(self.headers["type"][0])
        cells = self._cells(row, extra)
        text = self._text_of(row)
        limits.within(len(text), limits.MAX_EXERCISE_BYTES, "characters in the exercise")
        kind = written_type if written_type in TYPES else written_type and types.type_named(written_type)
        kind, tokens, pairs = self._typed(kind or self.guess.type, text, cells)
        if not text and (tokens or pairs):
            text = texts.pop("instruction", "") or " / ".join(tokens or [left for left, _ in pairs])
        if not text:
            raise FormatError("The exercise has no text." if self._text else "No field was recognised as the text.")
        if kind in _NEVER_GAPPED or (kind not in ("", "gap") and GAP not in text):
            text, gaps = with_gaps([text]), self._only_gap(kind, cells)
        else:
            text, gaps = self._placed(text, cells)
        content = Content(
            text,
            gaps,
            self._language(texts.get("language", ""), extra),
            texts.get("instruction", ""),
            "; ".join(as_list(cells["hint"][:1] if isinstance(cells["hint"][0], str) else cells["hint"][0]))
            if "hint" in cells
            else "",
            tuple(name for cell in cells["media"] for name in _media(cell) if name) if "media" in cells else (),
            extra,
            type=kind,
            context=texts.get("context", ""),
            tokens=tokens,
            pairs=pairs,
            states_type=written_type in TYPES,
        )
        get = texts.get
        return Record(content, get("id", ""), get("section", ""), get("level", ""), get("source_sheet", ""), where)

    def gap(self, row: Row) -> Gap:
        cells = self._cells(row, {})
        accepted = [answer for group in accepted_answers("", cells) for answer in group]
        if not accepted and not any(row.get(name) == "" for name in self.headers.get("answers", ())):
            raise FormatError("An entry in the list of gaps has no correct answer.")
        return build_gaps([accepted or [""]], cells, self._style(cells))[0]

    def keys(self, rows: Iterable[Row]) -> Iterator[tuple[bool, Key]]:
        for row in rows if "options" in self.headers and "answers" in self.headers else ():
            try:
                cells = self._cells(row, {})
                accepted = accepted_answers(self._text_of(row), cells) if "answers" in cells else []
                for answers, options in zip(accepted, options_of(cells, len(accepted)), strict=True):
                    if answers and any(options.texts) and not types.spell(options.texts, answers[0]):
                        yield _has_number(cells), Key(answers[0], options)
            except FormatError:
                continue  # Reported when the row itself is read.

    def _cells(self, row: Row, extra: dict[str, Any]) -> Cells:
        """A remark that is an object goes into `extra`."""
        cells = {}
        for role, headers in self._lists:
            values = list(map(row.get, headers))
            if role in _REMARK_ROLES and any(map(_holds_an_object, values)):
                extra |= {header: row[header] for header in headers if header in row}
            elif any(values) or (0 in values and role not in _REMARK_ROLES):
                cells[role] = list(map(as_list, values)) if role in self._by_gap else values
        if self.guess.key_has_options and "answers" in cells:
            cells["options"] = cells.pop("answers")
        return cells

    def _text_of(self, row: Row) -> str:
        value = row.get(self._text) if self._text else ""
        if "text_after" in self.headers:
            value = [value or " ", row.get(self.headers["text_after"][0]) or " "]
        return _joined(value) if isinstance(value, list) else as_text(value)

    def _language(self, written: str, extra: dict[str, Any]) -> str:
        """An app's `language` may be Python or SQL. Only our own record is held to the word."""
        try:
            return language_code(written)
        except FormatError:
            if not self.guess.has_other_languages:
                raise
            extra[self.headers["language"][0]] = written
            return ""

    def _typed(self, kind: str, text: str, cells: Cells) -> tuple[str, tuple[str, ...], tuple[tuple[str, str], ...]]:
        """The type, the tokens and the pairs. What turns out to be one of these is taken out of `cells`."""
        if "pairs" in cells:
            return kind or "matching", (), types.pairs_in(cells["pairs"][0])
        if self.guess.is_native and "tokens" not in cells and kind not in ("order", "matching"):
            return kind, (), ()
        answers = answer_cells(cells)
        if kind == "matching" and answers and isinstance(answers[0], dict):
            cells.pop("options", None)
            return kind, (), types.pairs_in(cells.pop("answers")[0])
        role = "tokens" if "tokens" in cells else "options"
        if role == "tokens":
            tokens = types.tokens_in(cells[role][0])
        else:
            tokens = options_of(cells, 1)[0].texts if role in cells and GAP not in text and answers else []
        if tokens and answers and isinstance(answers[0], list) and (kind == "order" or role == "tokens"):
            ways = answers[0] if answers[0] and isinstance(answers[0][0], list) else [answers[0]]
            if all(sentences := [isinstance(way, list) and types.sentence_of(way, tokens) for way in ways]):
                cells["answers"] = [sentences]
                del cells[role]
                return "order", tuple(tokens), ()
        is_spelt = bool(answers) and isinstance(answers[0], str) and GAP not in text
        if role == "tokens" or (tokens and is_spelt and types.spell(tokens, answers[0])):
            del cells[role]
            return kind if role == "tokens" and (kind or GAP in text) else "order", tuple(tokens), ()
        if is_spelt and "/" in text and not self.guess.is_native and types.spell(types.tokens_in(text), answers[0]):
            return "order", tuple(types.tokens_in(text)), ()
        # An app's "order" or "match" that gives no tokens or pairs is a question like any other.
        return "" if kind in ("order", "matching") and answers and not self.guess.is_native else kind, (), ()

    def _only_gap(self, kind: str, cells: Cells) -> tuple[Gap, ...]:
        accepted = [answer for group in accepted_answers("", cells) for answer in group]
        if not accepted and TYPES[kind].needs_answer:
            raise FormatError("The exercise has no answer.")
        if kind == "truefalse" and "options" not in cells and not self.guess.is_native:
            accepted = list(map(types.truth, accepted))
        return tuple(build_gaps([accepted or [""]], cells, self._style(cells), may_need_all=True))

    def _placed(self, text: str, cells: Cells) -> Placed:
        listed = unpacked((cells.get("gaps") or cells.get("answers") or [None])[0])
        if isinstance(listed, dict) and listed:
            text = _numbered(text, list(listed))
            listed = list(listed.values())
        if isinstance(listed, list) and listed and all(isinstance(entry, dict) for entry in listed):
            limits.within(len(listed), limits.MAX_GAPS, "gaps")
            gaps, numbers = zip(*_listed_gaps(listed), strict=True)
            text = _numbered(text, [str(entry.get("id")) for entry in listed])
            return place(text, gaps, () if None in numbers or not _has_numbers(text, numbers) else numbers)
        if accepted := accepted_answers(text, cells):
            return self._with_answers(text, accepted, cells)
        lacks_answer = GAP in text and "answers" in self.headers and not CLOZE.search(text)
        if not lacks_answer and (inline := find_inline(_without_markup(text))):
            cells["answers"] = [[gap.answer for gap in inline[1]]]
            found = build_gaps([[gap.answer, *gap.alternatives] for gap in inline[1]], cells, KeyStyle.APART)
            return inline[0], tuple(replace(a, hint=a.hint or b.hint) for a, b in zip(found, inline[1], strict=True))
        if count_blanks(text):
            raise FormatError("The text has a gap, but no answer. Write - where the answer is nothing.")
        raise FormatError(
            "No option is marked as correct." if "options" in cells else "The text has no gap and no answer."
        )

    def _with_answers(self, text: str, accepted: list[list[str]], cells: Cells) -> Placed:
        is_native, style = self.guess.is_native, self._style(cells)
        if not is_native and "options" not in cells and "distractors" not in cells:
            stem, options = split_labelled(text)
            if stem and options and len(accepted[0][0] if accepted[0] else "") == 1:
                text, cells["options"], style = stem, [options], KeyStyle.LETTER
            elif len(accepted) == 1 and accepted[0] and (words := words_in_blanks(text, accepted[0][0])):
                accepted = [[word] for word in words]
        gaps = build_gaps(accepted, cells, style, may_need_all=is_native or GAP not in text)
        if self.guess.answer_is_in_text and len(gaps) == 1 and (cut := gap_at(text, gaps[0].answer)):
            return cut[0], (replace(gaps[0], answer=cut[1]),)
        return place_one(text, gaps[0]) if len(gaps) == 1 and gaps[0].distractors else place(text, gaps)

    def _style(self, cells: Cells) -> KeyStyle:
        return self.key_styles["options" in cells and _has_number(cells)]


def learn_keys(groups: Iterable[tuple[Layout, list[Row]]]) -> list[str]:
    """Decides how the answers name their options, for all rows that call the answer by one name. Returns the notes."""
    pools: dict[tuple[str, bool], tuple[list[Layout], list[Key]]] = {}
    for layout, rows in groups:
        for is_number, key in layout.keys(rows[:: len(rows) // _ROWS_FOR_KEYS + 1]):
            layouts, keys = pools.setdefault((layout.headers["answers"][0], is_number), ([], []))
            layouts += [layout] * (layouts[-1:] != [layout])
            keys.append(key)
    notes = []
    for (header, is_number), (layouts, keys) in pools.items():
        is_index = bool(re.search("index|idx", simplified(header)))
        style = key_style(keys, is_index, from_zero=is_index or is_number)
        for layout in layouts:
            layout.key_styles[is_number] = style
        notes += [style.value] * bool(style.value)
    return notes


def _has_number(cells: Cells) -> bool:
    key = cells.get("answers", [None])[0]
    return type(key[0] if isinstance(key, list) and key else key) is int


def _holds_an_object(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(isinstance(item, dict | list) for item in value))


def _joined(parts: list[Any]) -> str:
    """A text given in pieces. An empty piece is a gap, and without one the gaps stand between the pieces."""
    pieces = [GAP if part in ("", None) else part for part in parts]
    pieces = [piece if isinstance(piece, str) else as_text(piece) for piece in pieces]
    if not any(map(count_blanks, pieces)):
        pieces = [own for piece in pieces for own in (GAP, piece)][1:]
    has_spaces = any(piece != piece.strip() and piece.strip() for piece in pieces)
    return " ".join(re.sub(r" ([.,!?;:])", r"\1", ("" if has_spaces else " ").join(pieces)).split())


def _numbered(text: str, names: list[str]) -> str:
    """Gaps such as `{verb}`, whose answers are given by name, become `[1]`, `[2]`."""
    patterns = [re.compile(rf"[{{\[]{{1,2}}{re.escape(name)}[}}\]]{{1,2}}") for name in names]
    if not any(name.isdecimal() for name in names) and all(pattern.search(text) for pattern in patterns):
        for number, pattern in enumerate(patterns, 1):
            text = pattern.sub(f"[{number}]", text)
    return text


def _has_numbers(text: str, numbers: Iterable[int | None]) -> bool:
    """Whether they number the gaps. They might instead be positions of words, or ids of any kind."""
    found = [number for number in numbers if number is not None]
    return len(set(found)) == len(found) or all(str(number) in text for number in found)


def _without_markup(text: str) -> str:
    """Tables made for Anki hold HTML."""
    if CLOZE.search(text) and ("<" in text or "&" in text):
        from corpus.formats.markup import maybe_html, plain

        return plain(maybe_html(text))
    return text


def _media(value: Any) -> list[str]:
    """Only a bar separates here, since addresses hold commas and semicolons."""
    return split_at_bars(unpacked(value))


def _listed_gaps(entries: list[Row]) -> Iterator[tuple[Gap, int | None]]:
    """Each entry of `gaps` is a small row of its own."""
    counters = [next((name for name in entry if _is_counter(name, entry[name])), None) for entry in entries]
    rows = [{name: entry[name] for name in entry if name != own} for entry, own in zip(entries, counters, strict=True)]
    shapes = {tuple(row): [other for other in rows if other.keys() == row.keys()] for row in rows}
    layouts = {shape: Layout(guess_roles(shape, alike, {}, of_gaps=True)) for shape, alike in shapes.items()}
    learn_keys((layouts[shape], list(alike)) for shape, alike in shapes.items())
    for entry, row, counter in zip(entries, rows, counters, strict=True):
        yield layouts[tuple(row)].gap(row), int(str(entry[counter])[:9]) if counter else None


def _is_counter(name: str, value: Any) -> bool:
    return simplified(name) in _GAP_NUMBER and str(value).isdecimal()
