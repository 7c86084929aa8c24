"""One row of a table, or one JSON object, as a record."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from corpus.content import Content, Gap
from corpus.formats import limits
from corpus.formats.cells import as_list, as_text, lists_per_gap, split_in, unpacked
from corpus.formats.columns import EXTRA_PREFIX, ROLES, assign_roles, simplified
from corpus.formats.errors import FormatError
from corpus.formats.gaps import count_blanks, find_inline, make_gap, place
from corpus.formats.keys import KeyStyle, key_style, resolve, unlabelled
from corpus.formats.languages import language_code
from corpus.formats.records import Record

Row = Mapping[str, Any]

_GAP_NUMBER = frozenset({"no", "nr", "number", "gapnumber", "gapno", "gap", "index", "position", "id", "gapid"})
_IS_CORRECT = frozenset({"correct", "iscorrect", "right"})


class Layout:
    """Reads the rows that share one set of headers."""

    def __init__(self, roles: Mapping[str, str]) -> None:
        self.headers: dict[str, list[str]] = {role: [] for role in ROLES}
        for header, role in roles.items():
            self.headers[role].append(header)
        self.key_style = KeyStyle.TEXT
        self._single = [(role, headers[0]) for role, headers in self.headers.items() if headers]

    def learn_keys(self, rows: Iterable[Row]) -> KeyStyle:
        if self.headers["options"] and self.headers["answers"]:
            is_index = "index" in simplified(self.headers["answers"][0])
            self.key_style = key_style(filter(None, map(self._key_and_options, rows)), is_index)
        return self.key_style

    def record(self, where: str, row: Row, section: str = "", source: str = "") -> Record:
        first = {role: value for role, header in self._single if (value := row.get(header)) is not None}

        def text_of(role: str) -> str:
            return as_text(first[role]) if role in first else ""

        text = text_of("text")
        if not text:
            raise FormatError("The exercise has no text.")
        limits.within(len(text), limits.MAX_EXERCISE_BYTES, "characters in the exercise")
        text, gaps = self._placed(text, row)
        hint = first.get("hint")
        content = Content(
            text,
            gaps,
            language_code(text_of("language")),
            text_of("instruction"),
            "; ".join(as_list(hint)) if isinstance(hint, list) else text_of("hint"),
            tuple([name for value in self._values("media", row) for name in _media(value) if name]),
            {header.removeprefix(EXTRA_PREFIX): row[header] for header in self.headers["extra"] if header in row},
        )
        section = text_of("section") or section
        return Record(content, text_of("id"), section, text_of("level"), text_of("source_sheet") or source, where)

    def _values(self, role: str, row: Row) -> list[Any]:
        headers = self.headers[role]
        return headers and [value for header in headers if (value := row.get(header)) not in (None, "", [])]

    def _placed(self, text: str, row: Row) -> tuple[str, tuple[Gap, ...]]:
        listed = [unpacked(value) for value in self._values("gaps", row) or self._values("answers", row)]
        if listed and isinstance(listed[0], list) and all(isinstance(entry, dict) for entry in listed[0]):
            limits.within(len(listed[0]), limits.MAX_GAPS, "gaps")
            if listed[0] and not _flagged(listed[0]):
                gaps, numbers = zip(*map(_listed_gap, listed[0]), strict=True)
                return place(text, gaps, () if None in numbers else numbers)
        if accepted := self._accepted(text, row):
            return place(text, self._gaps(accepted, row))
        if inline := find_inline(text):
            found = self._gaps([[gap.answer, *gap.alternatives] for gap in inline[1]], row, KeyStyle.APART)
            return inline[0], tuple(replace(a, hint=a.hint or b.hint) for a, b in zip(found, inline[1], strict=True))
        if count_blanks(text):
            raise FormatError("The text has a gap, but no answer. Write - where the answer is nothing.")
        raise FormatError("The text has no gap and no answer.")

    def _accepted(self, text: str, row: Row) -> list[list[str]]:
        """For each gap, the answer and its alternatives."""
        values = self._values("answers", row)
        if not values:
            if flagged := self._flagged_options(row):
                return [[option for option, is_correct in flagged if is_correct]]
            values = [value for value in map(unpacked, self._values("gaps", row)) if isinstance(value, list)]
            if not values:
                return []
        value = unpacked(values[0])
        if len(values) > 1:
            groups = [_alternatives(value) for value in values]
            return groups if count_blanks(text) > 1 else [[answer for group in groups for answer in group]]
        if flagged := _flagged(value):
            return [[option for option, is_correct in flagged if is_correct]]
        if isinstance(value, dict):
            value = list(value.values())
        if isinstance(value, list):
            groups = [as_list(item) if isinstance(item, list) else [as_text(item)] for item in value]
            if len(groups) > 1 and not count_blanks(text) and not find_inline(text):
                return [[answer for group in groups for answer in group]]
            return groups
        count = count_blanks(text) or len((find_inline(text) or ("", ()))[1])
        parts = split_in(as_text(value), count) if count > 1 else None
        return [_alternatives(part) for part in parts or [value] if parts or as_text(part)]

    def _gaps(self, accepted: list[list[str]], row: Row, style: KeyStyle | None = None) -> list[Gap]:
        count = len(accepted)
        limits.within(count, limits.MAX_GAPS, "gaps")
        wrong = self._lists("distractors", row, count)
        if flagged := self._flagged_options(row):
            wrong = [[option for option, _ in flagged]] * count
        elif self._values("options", row):
            for number, options in enumerate(self._lists("options", row, count)):
                if options:
                    named = (resolve(answer, options, style or self.key_style) for answer in accepted[number])
                    accepted[number] = [answer for answers in named for answer in answers]
                    wrong[number] = wrong[number] + [option for option in unlabelled(options) if option]
        more = self._lists("alternatives", row, count)
        explanations, hints = self._remarks("explanations", row, count), self._remarks("gap_hints", row, count)
        return [make_gap(accepted[n] + more[n], wrong[n], explanations[n], hints[n]) for n in range(count)]

    def _flagged_options(self, row: Row) -> list[tuple[str, bool]]:
        for role in ("options", "answers"):
            for header in self.headers[role]:
                if flagged := _flagged(row.get(header)):
                    return flagged
        return []

    def _lists(self, role: str, row: Row, count: int) -> list[list[str]]:
        values = self._values(role, row)
        if not values:
            return [[]] * count
        if len(self.headers[role]) == 1:
            return lists_per_gap(values[0], count)
        cells = [row.get(header) for header in self.headers[role]]
        if count > 1 and len(values) <= count <= len(cells) and any(len(as_list(cell)) > 1 for cell in cells):
            return [as_list(cell) for cell in cells[:count]]
        if role != "options":
            cells = [item for value in values for item in (value if isinstance(value, list) else [value])]
        return [[as_text(cell) for cell in cells]] * count

    def _remarks(self, role: str, row: Row, count: int) -> list[str]:
        """One for each gap. A single remark goes with the first."""
        if not self._values(role, row):
            return [""] * count
        cells = [unpacked(row.get(header)) for header in self.headers[role]]
        remarks = [as_text(item) for cell in cells for item in (cell if isinstance(cell, list) else [cell])]
        if len(remarks) > count:
            remarks[count - 1 :] = ["\n".join(filter(None, remarks[count - 1 :]))]
        return remarks + [""] * (count - len(remarks))

    def _key_and_options(self, row: Row) -> tuple[str, list[str]] | None:
        try:
            accepted = self._accepted(as_text(next(iter(self._values("text", row)), "")), row)
            options = self._lists("options", row, len(accepted))
        except FormatError:
            return None  # Reported when the row itself is read.
        return (accepted[0][0], options[0]) if accepted and accepted[0] and any(options[0]) else None


def _alternatives(value: Any) -> list[str]:
    if isinstance(value, list):
        return as_list(value)
    text = as_text(value)
    return [part.strip() for part in text.split("|") if part.strip()] or [text]


def _media(value: Any) -> list[str]:
    """Only a bar separates here, since addresses hold commas and semicolons."""
    return _alternatives(unpacked(value))


def _flagged(value: Any) -> list[tuple[str, bool]]:
    """Options written as `{"text": "dem", "correct": true}`."""
    if not (isinstance(value, list) and value and isinstance(value[0], dict)):
        return []
    flagged = []
    for entry in value:
        fields = {simplified(str(key)): item for key, item in entry.items()} if isinstance(entry, dict) else {}
        labels = [fields[name] for name in ("text", "option", "answer", "value", "label") if name in fields]
        if not labels:
            return []
        flagged.append((as_text(labels[0]), any(fields.get(name) is True for name in _IS_CORRECT)))
    return flagged if any(is_correct for _, is_correct in flagged) else []


def _listed_gap(entry: Row) -> tuple[Gap, int | None]:
    """An entry of `gaps` is a small row of its own."""
    numbering = [key for key in entry if simplified(key) in _GAP_NUMBER and str(entry[key]).isdecimal()]
    roles = assign_roles([key for key in entry if key not in numbering], {})
    layout = Layout({key: "gap_hints" if role == "hint" else role for key, role in roles.items()})
    accepted = [answer for group in layout._accepted("", entry) for answer in group]
    if not accepted and not any(entry[key] == "" for key in layout.headers["answers"]):
        raise FormatError("An entry in the list of gaps has no correct answer.")
    layout.learn_keys([entry])
    return layout._gaps([accepted or [""]], entry)[0], int(str(entry[numbering[0]])[:9]) if numbering else None
