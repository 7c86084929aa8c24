"""One row of a table, or one JSON object, as a record."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from sys import intern
from typing import Any

from corpus.content import GAP, Content, Gap, with_gaps
from corpus.exercise_types import TYPES
from corpus.formats import limits
from corpus.formats.errors import FormatError
from corpus.formats.fields import placement, types
from corpus.formats.fields.answers import Cells, accepted_answers, answer_cells, build_gaps, options_of
from corpus.formats.fields.cells import as_list, as_text, split_at_bars, unpacked
from corpus.formats.fields.guesses import Guess, guess_gap_roles
from corpus.formats.fields.keys import Key, KeyStyle, key_style
from corpus.formats.fields.names import GAP_NUMBERS, WORD_BANK
from corpus.formats.fields.options import flags_in
from corpus.formats.fields.roles import EXTRA_PREFIX, ROLES, in_series_order, is_of_one_gap, simplified, usual_role
from corpus.formats.gaps import count_blanks, count_gaps, place
from corpus.formats.languages import language_code
from corpus.formats.records import Record

Row = Mapping[str, Any]

_GAP_NUMBER = frozenset({"no", "nr", "number", *GAP_NUMBERS, "gap", "index", "position", "id", "gapid", "n", "num"})
_TEXT_ROLES = frozenset({"id", "section", "level", "language", "instruction", "source_sheet", "type", "context"})
_CHOICE_ROLES = frozenset({"distractors", "options", "alternatives"})
_REMARK_ROLES = frozenset({"explanations", "hint", "gap_hints", "media"})
_LIST_ROLES = ROLES.keys() - _TEXT_ROLES - {"text", "text_after", "extra", "ignore"}
_NEVER_GAPPED = frozenset({"truefalse", "order", "matching", "open"})
ROWS_FOR_KEYS = 5_000
_PASSAGES_FOR_KEYS = 50
_COUNTED = frozenset({KeyStyle.FROM_ZERO, KeyStyle.FROM_ONE})
NOTHING_GIVEN: Mapping[str, str] = {}


class Layout:
    """Reads the rows that share one set of headers."""

    def __init__(self, guess: Guess) -> None:
        self.guess = guess
        self.headers: dict[str, list[str]] = {}
        for header, role in guess.roles.items():
            self.headers.setdefault(role, []).append(header)
        self.headers = {role: in_series_order(headers) for role, headers in self.headers.items()}
        # By whether the key is a number in the file itself, as it can be in JSON.
        self.key_styles = {False: KeyStyle.TEXT, True: KeyStyle.FROM_ZERO}
        # How keys in lists of gaps count their options, if the whole file shows it.
        self.count_in_gaps: KeyStyle | None = None
        self._text = self.headers.get("text", [None])[0]
        self._texts = [(role, headers[0]) for role, headers in self.headers.items() if role in _TEXT_ROLES]
        self._lists = [(role, headers) for role, headers in self.headers.items() if role in _LIST_ROLES]
        self._by_gap = {role for role, headers in self._lists if role in _CHOICE_ROLES and is_of_one_gap(headers[0])}
        self._extra = [(header.removeprefix(EXTRA_PREFIX), header) for header in self.headers.get("extra", ())]

    def record(self, where: str, row: Row, given: Mapping[str, str] = NOTHING_GIVEN) -> Record:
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
        is_native = self.guess.is_native
        kind = written_type if written_type in TYPES else "" if is_native else types.type_named(written_type)
        kind, tokens, pairs = types.split_off(kind or self.guess.type, text, cells, is_native)
        if not text and (tokens or pairs):
            text = texts.pop("instruction", "") or " / ".join(tokens or [left for left, _ in pairs])
        if not text:
            raise FormatError("The exercise has no text." if self._text else "No field was recognised as the text.")
        if kind in _NEVER_GAPPED or (kind not in ("", "gap") and GAP not in text):
            text, gaps = with_gaps([text]), self._only_gap(kind, cells)
        else:
            written, (text, gaps) = text, self._placed(text, cells)
            if GAP not in text and self._is_passage(written, gaps[0], cells):
                raise FormatError(
                    "The words to choose from are for several gaps, but the gaps and their answers do not match up. "
                    "Write each gap as ___, and give an answer for each."
                )
        content = Content(
            text,
            gaps,
            self._language(texts.get("language", ""), extra),
            texts.get("instruction", ""),
            _hint(cells["hint"][0]) if "hint" in cells else "",
            tuple(name for cell in cells["media"] for name in _media(cell) if name) if "media" in cells else (),
            extra,
            type=kind,
            context=texts.get("context", ""),
            tokens=tokens,
            pairs=pairs,
            states_type=written_type in TYPES,
        )
        get = texts.get
        section, level = intern(get("section", "")), intern(get("level", ""))
        return Record(content, get("id", ""), section, level, get("source_sheet", ""), where)

    def gap(self, row: Row) -> Gap:
        cells = self._cells(row, {})
        accepted = [answer for group in accepted_answers("", cells) for answer in group]
        if not accepted and not any(row.get(name) == "" for name in self.headers.get("answers", ())):
            raise FormatError("An entry in the list of gaps has no correct answer.")
        return build_gaps([accepted or [""]], cells, self._style(cells))[0]

    def keys(self, rows: Iterable[Row]) -> Iterator[tuple[bool, Key]]:
        remarks = [*self.headers.get("explanations", ()), *self.headers.get("extra", ())]
        for row in rows if "options" in self.headers and "answers" in self.headers else ():
            try:
                cells = self._cells(row, {})
                accepted = accepted_answers(self._text_of(row), cells) if "answers" in cells else []
                for answers, options in zip(accepted, options_of(cells, len(accepted)), strict=True):
                    if answers and any(options.texts) and not types.spell(options.texts, answers[0]):
                        yield (
                            _has_number(cells),
                            Key(answers[0], options, " ".join(str(row.get(name, "")) for name in remarks)),
                        )
            except FormatError:
                continue  # Reported when the row itself is read.

    def listed_gaps(self, rows: list[Row]) -> Iterator[Row]:
        """The entries in the lists of gaps of some of these rows."""
        for header in self.headers.get("gaps", ()):
            for listed in (unpacked(row.get(header)) for row in rows[:: len(rows) // _PASSAGES_FOR_KEYS + 1]):
                entries = listed.values() if isinstance(listed, dict) else listed if isinstance(listed, list) else ()
                yield from (_without_counter(entry) for entry in entries if isinstance(entry, dict))

    def _cells(self, row: Row, extra: dict[str, Any]) -> Cells:
        """A remark that is an object goes into `extra`."""
        cells: Cells = {}
        for role, headers in self._lists:
            values = list(map(row.get, headers))
            if role in _REMARK_ROLES and any(map(_holds_an_object, values)):
                extra |= {header: row[header] for header in headers if header in row}
            elif any(values) or (0 in values and role not in _REMARK_ROLES):
                cells[role] = list(map(as_list, values)) if role in self._by_gap else values
        if self.guess.key_has_options and "answers" in cells:
            cells["options"] = cells.pop("answers")
        elif self.guess.first_is_right and "options" in cells:
            cells["answers"] = options_of(cells, 1)[0].texts[:1]
        elif self.guess.key_is_flags and "answers" in cells:
            flagged = zip(options_of(cells, 1)[0].texts, flags_in(cells["answers"]), strict=False)
            cells["answers"] = [[text for text, is_right in flagged if is_right]]
        return cells

    def _text_of(self, row: Row) -> str:
        value = row.get(self._text) if self._text else ""
        if "text_after" in self.headers:
            value = [value or " ", row.get(self.headers["text_after"][0]) or " "]
        return placement.from_pieces(value) if isinstance(value, list) else as_text(value)

    def _language(self, written: str, extra: dict[str, Any]) -> str:
        """An app's `language` may be Python or SQL. Only our own record is held to the word."""
        try:
            return language_code(written)
        except FormatError:
            if not self.guess.has_other_languages:
                raise
            extra[self.headers["language"][0]] = written
            return ""

    def _only_gap(self, kind: str, cells: Cells) -> tuple[Gap, ...]:
        accepted = [answer for group in accepted_answers("", cells) for answer in group]
        if not accepted and TYPES[kind].needs_answer:
            raise FormatError("The exercise has no answer.")
        if kind == "truefalse" and "options" not in cells and not self.guess.is_native:
            accepted = list(map(types.truth, accepted))
        return tuple(build_gaps([accepted or [""]], cells, self._style(cells), may_need_all=True))

    def _placed(self, text: str, cells: Cells) -> placement.Placed:
        listed = unpacked((cells.get("gaps") or cells.get("answers") or [None])[0])
        if isinstance(listed, dict) and listed:
            text, listed = placement.numbered(text, list(listed)), list(listed.values())
        if isinstance(listed, list) and listed and isinstance(listed[0], dict):
            shared = {"options": cells["options"][0]} if len(cells.get("options", ())) == 1 else {}
            return _with_listed_gaps(text, listed, shared, self.count_in_gaps)
        if accepted := accepted_answers(text, cells):
            return placement.with_answers(text, accepted, cells, self._style(cells), self.guess)
        return placement.without_answers(text, cells, "answers" in self.headers and not self.guess.key_has_options)

    def _is_passage(self, text: str, gap: Gap, cells: Cells) -> bool:
        """Of what would be read as one question: it has a word bank, or answers by number, for several gaps."""
        if any(WORD_BANK.search(simplified(header)) for header in self.headers.get("options", ())):
            return bool(gap.alternatives) or count_blanks(text) > 1
        key = next(iter(answer_cells(cells)), None)
        return (
            isinstance(key, dict) and bool(gap.alternatives and gap.distractors) and all(name in text for name in key)
        )

    def _style(self, cells: Cells) -> KeyStyle:
        return self.key_styles["options" in cells and _has_number(cells)]


def learn_keys(groups: Sequence[tuple[Layout, list[Row]]]) -> list[str]:
    """Decides how the answers name their options, for all rows that call the answer by one name. Returns the notes."""
    # The keys of one passage alone may fit either count.
    listed = _gap_layouts(entry for layout, rows in groups for entry in layout.listed_gaps(rows))
    counts = _learn_styles(listed.values()).keys() & _COUNTED
    for layout, _ in groups if len(counts) == 1 else ():
        layout.count_in_gaps = next(iter(counts))
    return [style.value + doubt for style, doubt in _learn_styles(groups).items() if style.value]


def _learn_styles(groups: Iterable[tuple[Layout, list[Row]]]) -> dict[KeyStyle, str]:
    """The styles that were found, each with the doubt about it, if there is any."""
    pools: dict[tuple[str, bool], tuple[list[Layout], list[Key]]] = {}
    for layout, rows in groups:
        for is_number, key in layout.keys(rows[:: len(rows) // ROWS_FOR_KEYS + 1]):
            layouts, keys = pools.setdefault((layout.headers["answers"][0], is_number), ([], []))
            layouts += [layout] * (layouts[-1:] != [layout])
            keys.append(key)
    styles: dict[KeyStyle, str] = {}
    for (header, is_number), (layouts, keys) in pools.items():
        is_index = bool(re.search("index|idx", simplified(header)))
        style, is_sure = key_style(keys, is_index, from_zero=is_index or is_number)
        if (first := layouts[0].guess.first_number) is not None:
            style, is_sure = KeyStyle.FROM_ONE if first else KeyStyle.FROM_ZERO, True
        for layout in layouts:
            layout.key_styles[is_number] = style
        other = f"answers_from_{int(style is KeyStyle.FROM_ZERO)}"
        doubt = f" The keys would fit either count: check one, and if it is wrong give “{header}” the role {other}."
        styles[style] = styles.get(style) or doubt * (not is_sure)
    return styles


def _has_number(cells: Cells) -> bool:
    key = cells.get("answers", [None])[0]
    return type(key[0] if isinstance(key, list) and key else key) is int


def _holds_an_object(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(isinstance(item, dict | list) for item in value))


def _hint(value: Any) -> str:
    return "; ".join(as_list(value)) if isinstance(value, list) else as_text(value)


def _media(value: Any) -> list[str]:
    """Only a bar separates here, since addresses hold commas and semicolons."""
    return split_at_bars(unpacked(value))


def _with_listed_gaps(
    text: str, entries: list[Any], shared: dict[str, Any], count: KeyStyle | None
) -> placement.Placed:
    """Each entry of `gaps` is a small row of its own. One without options takes the `shared` ones."""
    limits.within(len(entries), limits.MAX_GAPS, "gaps")
    if not all(isinstance(entry, dict) for entry in entries):
        raise FormatError("Each entry in the list of gaps must be an object, as the first is.")
    rows = [row if "options" in map(usual_role, row) else row | shared for row in map(_without_counter, entries)]
    layouts = _gap_layouts(rows)
    _learn_styles(layouts.values())
    for layout, _ in layouts.values():
        layout.key_styles |= {key: count for key, own in layout.key_styles.items() if count and own in _COUNTED}
    gaps = [layouts[tuple(row)][0].gap(row) for row in rows]
    numbers = [int(str(entry[name])[:9]) for entry in entries if (name := _counter(entry))]
    text = placement.numbered(text, [str(entry.get("id")) for entry in entries])
    if not count_gaps(text):
        text = placement.cut_out(text, gaps, [entry.get("start") for entry in entries])
    return place(text, gaps, numbers if len(numbers) == len(rows) else ())


def _gap_layouts(rows: Iterable[Row]) -> dict[tuple[str, ...], tuple[Layout, list[Row]]]:
    """For each set of fields, its layout and its rows."""
    shapes: dict[tuple[str, ...], list[Row]] = {}
    for row in rows:
        shapes.setdefault(tuple(row), []).append(row)
    return {shape: (Layout(guess_gap_roles(shape, alike)), alike) for shape, alike in shapes.items()}


def _counter(entry: Row) -> str:
    return next((name for name in entry if simplified(name) in _GAP_NUMBER and str(entry[name]).isdecimal()), "")


def _without_counter(entry: Row) -> dict[str, Any]:
    counter = _counter(entry)
    return {name: value for name, value in entry.items() if name != counter}
