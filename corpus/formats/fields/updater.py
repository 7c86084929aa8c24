"""Carrying an edit into one row of a table, or one JSON object, in the row's own columns and notation."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from corpus.content import GAP, Content, Gap
from corpus.formats.edits.layout import Entry
from corpus.formats.edits.options import Option, accepted, edited_items, edited_options
from corpus.formats.edits.splices import PLAIN, Unfit, gap_spans, paired_gaps, spliced, spliced_text
from corpus.formats.fields.lists import Items, id_field, item_text, like_the_last, regraded, reworded
from corpus.formats.fields.options import flags_in
from corpus.formats.fields.placement import BEFORE_A_REMARK
from corpus.formats.fields.roles import EXTRA_PREFIX, assign_roles
from corpus.formats.json.writer import record_to_dict
from corpus.formats.records import Record
from corpus.formats.table.writer import cell_of

Row = dict[str, Any]

_OF_A_GAP = ("answers", "alternatives", "distractors", "options")
_WHOLE_FIELDS = ("instruction", "context", "hint", "media", "language", "type", "pairs", "explanations", "gap_hints")
_KEY = re.compile(r"(?<![^\W_])(?:[A-Za-z]|\d{1,2})(?![^\W_])")
_INLINE = re.compile(r"(\{\{c\d+[\d,]*::|[\[{*]{1,2}).*?([\]}*]{1,2})", re.DOTALL)


def updated_row(entry: Entry, row: Row, roles: Mapping[str, str], is_table: bool, like: Content | None = None) -> Row:
    """`row` is the exercise's own or, for a new one, that of the exercise `like`. Only JSON can take further fields."""
    fields = _Fields(dict(row), roles, is_table)
    if entry.was is None:
        fields.fill(entry.now, like)
        return fields.row
    if entry.is_edited and not entry.is_rewritten:
        try:
            fields.edit_task(entry.was.content, entry.now.content)
        except Unfit:
            fields, entry.is_rewritten = _Fields(dict(row), roles, is_table), True
    if entry.is_rewritten:
        with suppress(Unfit):
            fields.write_task(entry.now.content)
    fields.edit_the_rest(entry.was, entry.now)
    return fields.row


def updated_gap(row: Row, roles: Mapping[str, str], was: Gap, now: Gap, is_table: bool) -> Row:
    """For a row, or an object in a list, that holds one gap of a passage."""
    fields = _Fields(dict(row), roles, is_table)
    fields.edit_gap(was, now)
    if was.explanation != now.explanation:
        fields.put("explanations", now.explanation)
    return fields.row


class _Fields:
    def __init__(self, row: Row, roles: Mapping[str, str], is_table: bool) -> None:
        self.row, self.is_table = row, is_table
        self.headers: dict[str, list[str]] = defaultdict(list)
        for header in row:
            self.headers[roles.get(header, "extra")].append(header)

    def put(self, role: str, value: Any) -> None:
        """A list of one goes in as its item where the file writes it so."""
        if not self.headers[role] and not self.is_table and value:
            self.headers[role].append(role)
        for number, header in enumerate(self.headers[role]):
            own = value if not number else [] if isinstance(self.row[header], list) else ""
            if isinstance(own, list) and (self.is_table or isinstance(self.row.get(header), str)):
                own = cell_of(role, own) if own else ""
            self.row[header] = own

    def items(self, role: str) -> Items:
        return Items(self.row, self.headers[role])

    def edit_task(self, was: Content, now: Content) -> None:
        header = self._text_header()
        raw = self.row[header]
        blanks = [raw[start:end] for start, end in gap_spans(raw, was, PLAIN)]
        is_inline = bool(blanks) and not self.items("answers").values and not self._has_options_or_gaps()
        if is_inline:
            self.row[header] = spliced_text(raw, was, now, PLAIN, _InlineGaps(blanks, self.headers["alternatives"]))
        elif len(was.gaps) != len(now.gaps) and any(re.search(r"\d", blank) for blank in blanks):
            self.row[header] = now.text  # Numbered blanks would no longer count through.
        else:
            usual = blanks[0] if blanks and not re.search(r"[^\W_]", blanks[0]) else GAP
            self.row[header] = spliced_text(raw, was, now, PLAIN, lambda before, *_: before or usual)
        if was.tokens != now.tokens and (tokens := self.items("tokens")).values:
            tokens.store(_applied(tokens.values, edited_items(tokens.texts, was.tokens, now.tokens)))
        if [_choices(gap) for gap in was.gaps] != [_choices(gap) for gap in now.gaps]:
            self._edit_gaps(was, now, is_inline)

    def _text_header(self) -> str:
        header = next((header for header in self.headers["text"] if isinstance(self.row[header], str)), None)
        if header is None:
            raise Unfit
        return header

    def _has_options_or_gaps(self) -> bool:
        return any(isinstance(each, dict) for each in self.items("options").values) or bool(self.items("gaps").values)

    def _edit_gaps(self, was: Content, now: Content, is_inline: bool) -> None:
        listed = self.items("gaps" if self.headers["gaps"] else "answers")
        if len(listed.values) == len(was.gaps) and all(isinstance(each, dict) for each in listed.values):
            if not _has_the_same_gaps(was, now):
                raise Unfit
            triples = zip(listed.values, was.gaps, now.gaps, strict=True)
            listed.store([updated_gap(own, assign_roles(list(own), {}), old, new, False) for own, old, new in triples])
        elif len(was.gaps) == len(now.gaps) == 1:
            self.edit_gap(was.gaps[0], now.gaps[0], is_inline)
        elif was.combined_separator and now.combined_separator and len(self.items("answers").whole) == 1:
            self.edit_gap(_combined(was), _combined(now))
        else:
            self._edit_several_gaps(was, now, is_inline)

    def edit_gap(self, was: Gap, now: Gap, is_inline: bool = False) -> None:
        options = self.items("options" if self.headers["options"] else "answers")
        has_flags = any(isinstance(each, dict) for each in options.values)
        if options.values and (has_flags or (self.headers["options"] and not self.items("distractors").values)):
            steps = edited_options(options.texts, was, now)
            if not is_inline and not (has_flags and not self.headers["options"]):
                self._edit_key(options, steps, was, now)
            options.store(_applied(options.values, steps))
            return
        if accepted(was) != accepted(now):
            is_apart = bool(self.items("alternatives").values) or (not self.is_table and not now.all_required)
            if not is_inline:
                self._edit_answers([now.answer] if is_apart else list(accepted(now)), was)
            if is_apart and was.alternatives != now.alternatives:
                self._edit_list("alternatives", was.alternatives, now.alternatives)
        if was.distractors != now.distractors:
            self._edit_list("distractors", was.distractors, now.distractors)

    def _edit_answers(self, texts: list[str], was: Gap) -> None:
        answers = self.items("answers")
        if len(answers.whole) == 1 == len(texts) and not isinstance(answers.whole[0], list | dict):
            written = str(answers.whole[0])
            has_remark = BEFORE_A_REMARK.split(written)[0] == was.answer
            remark = written.removeprefix(was.answer) if has_remark else ""
            answers.store_whole(reworded(answers.whole[0], written, (texts[0] or "-") + remark))
        elif answers.values and set(answers.texts) <= set(accepted(was)) and len(answers.values) > 1:
            answers.store(texts)
        else:
            self.put("answers", texts)

    def _edit_list(self, role: str, was: Sequence[str], now: Sequence[str]) -> None:
        items = self.items(role)
        if not items.values and len(self.headers[role]) < 2 and not (role == "distractors" and self.headers["options"]):
            self.put(role, list(now))
        elif items.values or self.headers[role]:
            items.store(_applied(items.values, edited_items(items.texts, was, now)))
        else:
            raise Unfit

    def _edit_key(self, options: Items, steps: Sequence[Option], was: Gap, now: Gap) -> None:
        """The key goes on naming its options as it did: by their text, their letter or their number."""
        key = self.items("answers")
        old = [index for index, text in enumerate(options.texts) if text in accepted(was)]
        new = [place for place, step in enumerate(steps) if step.is_right]
        said = " ".join(map(item_text, key.whole))
        if not key.values:
            return
        if (name := id_field(options.values)) and set(key.texts) <= {str(each[name]) for each in options.values}:
            values = _applied(options.values, steps)
            key.store([values[place][name] for place in new])
            return
        flags = flags_in(key.whole)
        if [place for place, is_right in enumerate(flags) if is_right] == old and set(flags) == {True, False}:
            key.store([key.values[flags.index(step.is_right)] for step in steps])
            return
        signs = sorted(_KEY.findall(said), key=lambda sign: (len(sign), sign))
        is_text = {text.casefold() for text in key.texts} & {text.casefold() for text in accepted(was)}
        if is_text or said in accepted(was) or not old or len(signs) != len(old):
            if accepted(was) != accepted(now):
                self._edit_answers(list(accepted(now)), was)
        elif old != new:
            first = (int(signs[0]) if signs[0].isdecimal() else ord(signs[0])) - old[0]
            sign = str if signs[0].isdecimal() else chr
            model = key.values[0]
            key.store([reworded(model, str(model), str(model).replace(signs[0], sign(first + at))) for at in new])

    def _edit_several_gaps(self, was: Content, now: Content, is_inline: bool) -> None:
        before, after = record_to_dict(Record(was)), record_to_dict(Record(now))
        count = len(was.gaps)
        is_same_gaps = _has_the_same_gaps(was, now)
        if is_same_gaps and all(len(self.headers[role]) in (0, count) for role in _OF_A_GAP) and not is_inline:
            for number, (old, new) in enumerate(zip(was.gaps, now.gaps, strict=True)):
                roles = {self.headers[role][number]: role for role in _OF_A_GAP if self.headers[role]}
                self.row |= updated_gap({header: self.row[header] for header in roles}, roles, old, new, True)
            return
        if self.items("options").values:
            raise Unfit
        answers = self.items("answers")
        if not is_inline and before["answers"] != after["answers"]:
            if answers.texts == before["answers"] and count > 1:
                answers.store(after["answers"])
            else:
                self.put("answers", after["answers"])
        for role in ("distractors", "alternatives"):
            if (before.get(role) or []) != (after.get(role) or []):
                self.put(role, after.get(role, []))

    def _has_a_plain_key(self) -> bool:
        """Not a letter, a number or a flag, which the file's own program would go on expecting."""
        options, key = self.items("options"), self.items("answers")
        if self.items("gaps").values or any(isinstance(each, dict) for each in (*options.values, *key.values)):
            return False
        return set(key.texts) <= set(options.texts) if options.values else int not in map(type, key.values)

    def write_task(self, content: Content) -> None:
        """In our own notation, but in the columns that there are."""
        fields = record_to_dict(Record(content))
        header = self._text_header()
        if not self._has_a_plain_key():
            raise Unfit
        self.row[header] = content.text
        for role in ("gaps", "options", "distractors"):
            self.put(role, [])
        if self.is_table and not self.headers["answers"]:
            gaps = ["[" + "|".join(accepted(gap)) + "]" for gap in content.gaps]
            self.row[header] = "".join(map("".join, zip(content.pieces, [*gaps, ""], strict=True)))
        if self.headers["options"] and not self.headers["distractors"]:
            lists = [sorted({*accepted(gap), *gap.distractors}) for gap in content.gaps]
            if content.is_chosen:
                self.items("options").store(lists[0] if len(lists) == 1 else lists)
            fields["distractors"] = []
        elif len(self.headers["distractors"]) > 1 and len(content.gaps) == 1:
            self.items("distractors").store(fields.pop("distractors", []))
        if self.is_table and not self.headers["alternatives"] and len(content.gaps) == 1:
            fields["answers"] = "|".join(accepted(content.gaps[0])) if "alternatives" in fields else fields["answers"]
        for role in ("answers", "alternatives", "distractors", "tokens"):
            if role in fields or role == "alternatives":
                self.put(role, fields.get(role, []))

    def edit_the_rest(self, was: Record, now: Record) -> None:
        before, after = record_to_dict(was), record_to_dict(now)
        if was.content.type != now.content.type and (self.headers["type"] or now.content.needs_type):
            after["type"] = now.content.type
        for role in _WHOLE_FIELDS:
            is_in_the_gaps = self.headers["gaps"] and role in ("explanations", "gap_hints")
            if (
                before.get(role) != after.get(role)
                and not is_in_the_gaps
                and (self.headers[role] or role != "language")
            ):
                self.put(role, after.get(role, ""))
        if was.section != now.section and self.headers["section"]:
            self.put("section", now.section)
        for header in self.headers["extra"]:
            name = header.removeprefix(EXTRA_PREFIX)
            if was.content.extra.get(name) != now.content.extra.get(name):
                self.row[header] = now.content.extra.get(name, "")

    def fill(self, record: Record, like: Content | None) -> None:
        """Turns a neighbour's row into that of a new exercise, so that its options and key are written alike."""
        content, model = record.content, dict(self.row)
        try:
            if not like or _shape(like) != _shape(content):
                raise Unfit
            self.edit_task(like, content)
            kept = {header for role in ("text", "gaps", "tokens", *_OF_A_GAP) for header in self.headers[role]}
            self.row = {header: value if header in kept else _emptied(value) for header, value in self.row.items()}
        except Unfit:
            self.row = model
            is_possible = self._has_a_plain_key()
            self.row = {header: _emptied(value) for header, value in model.items()}
            with suppress(Unfit):
                if is_possible:
                    self.write_task(content)
        self.edit_the_rest(Record(Content("", (Gap(""),))), record)
        for role, value in (("id", record.id), ("level", record.level), ("type", record.content.type)):
            if self.headers[role]:
                self.put(role, value)
        if not self.is_table:
            self.row = {header: value for header, value in self.row.items() if value not in ("", [])}


class _InlineGaps:
    """Writes a gap that holds its own answer, as the row's other gaps are written."""

    def __init__(self, written: Sequence[str], has_alternatives_apart: object) -> None:
        self.written, self.has_alternatives_apart = written, has_alternatives_apart
        self.number = max(map(int, re.findall(r"\{\{c(\d+)", "".join(written))), default=0)

    def __call__(self, before: str, old: Gap | None, new: Gap) -> str:
        if old and (self.has_alternatives_apart or old.alternatives == new.alternatives) and old.answer in before:
            return spliced(before, old.answer, new.answer)
        if not (found := _INLINE.fullmatch(before or self.written[0])):
            raise Unfit
        opening = found[1]
        if self.number and not old:
            self.number += 1
            opening = f"{{{{c{self.number}::"
        return opening + "|".join(accepted(new)[: 1 if self.has_alternatives_apart else None]) + found[2]


def _has_the_same_gaps(was: Content, now: Content) -> bool:
    places = enumerate(paired_gaps(was, now))
    return len(was.gaps) == len(now.gaps) and all(index in (None, place) for place, index in places)


def _shape(content: Content) -> tuple[object, ...]:
    return content.type, len(content.gaps), content.is_chosen


def _emptied(value: Any) -> Any:
    return [] if isinstance(value, list) else ""


def _choices(gap: Gap) -> Gap:
    return replace(gap, hint="")


def _combined(content: Content) -> Gap:
    return replace(content.gaps[0], answer=content.combined_separator.join(gap.answer for gap in content.gaps))


def _applied(values: Sequence[Any], steps: Sequence[Option]) -> list[Any]:
    """A new option takes the shape of the last one."""
    changed: list[Any] = []
    for step in steps:
        value = values[step.place] if step.place is not None else like_the_last([*values, *changed])
        value = reworded(value, step.old, step.text)
        changed.append(regraded(value, step.is_right, values) if step.is_regraded else value)
    return changed
