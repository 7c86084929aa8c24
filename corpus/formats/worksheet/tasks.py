"""A worksheet's lines gathered into tasks, lists of answers and tables."""

import re
from dataclasses import dataclass, field

from corpus.formats.fields.options import of_texts, split_labelled, ticked
from corpus.formats.gaps import CLOZE, count_blanks, has_blank, has_gap, is_question
from corpus.formats.table.sheets import Sheet
from corpus.formats.worksheet.keys import NUMBERED_TITLE, Entry, entries_in, entries_in_table, label_of
from corpus.formats.worksheet.lines import Kind, Line, titles_a_key, unemphasised

_FORM = re.compile(r"(?:[^\W_][\w ]{0,20}[:：] ?[_.…/ ]{3,}\s*)+")
_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")
_NO_LEVEL = 99


@dataclass(slots=True)
class Task:
    """Anything that may turn out to be an exercise."""

    # Among the tasks, and in the file.
    position: int
    line: int
    text: list[str]
    number: str = ""
    style: str = ""
    headings: tuple[str, ...] = ()
    instruction: str = ""
    # A line above it such as `Exercise 2`, as a key would name it.
    label: str = ""
    options: list[str] = field(default_factory=list)
    # By role, what its labelled lines say.
    fields: dict[str, str] = field(default_factory=dict)
    # How many lines at the end of its text have no gap, and may be its options or its answer instead.
    loose_lines: int = 0

    @property
    def has_answer(self) -> bool:
        return "answers" in self.fields or bool(ticked(of_texts(self.options)).right)

    @property
    def asks(self) -> bool:
        text = " ".join(self.text)
        return bool(self.options or has_blank(text) or (self.number and (is_question(text) or count_blanks(text))))


class Worksheet:
    def __init__(self, lines: list[Line]) -> None:
        self.tasks: list[Task] = []
        self.entries: list[Entry] = []
        self.tables: list[tuple[Sheet, str]] = []
        self._headings: list[tuple[int, str]] = []
        self._labels: set[str] = set()
        self._instruction = self._label = ""
        self._task: Task | None = None
        # The field that further lines belong to.
        self._open = ""
        self._follows = False
        # While a key is being read: the level of its title, and the heading within it.
        self._key_level: int | None = None
        self._key_label = ""
        self._rows: list[tuple[int, list[str]]] = []
        filled = [line for line in lines if line.kind is not Kind.EMPTY]
        self._next = {id(line): after for line, after in zip(filled, filled[1:], strict=False)}
        for line in [*lines, Line(0, Kind.EMPTY)]:
            self._take(line)
            self._follows = line.kind is not Kind.EMPTY

    def _take(self, line: Line) -> None:
        if line.kind is Kind.ROW:
            cells = [unemphasised(cell).replace("\\|", "|") for cell in _BETWEEN_CELLS.split(line.text.strip("|"))]
            self._rows += [(line.number, cells)] * bool(line.text)
            return
        if self._rows:
            self._end_table()
        if line.kind is Kind.END:
            self._key_level, self._open = None, ""
        elif line.kind is Kind.EMPTY or _FORM.fullmatch(unemphasised(line.written)[:200]):
            return
        elif self._opens_a_key(line):
            self._key_level, self._key_label, self._task = line.level or _NO_LEVEL, label_of(line.written), None
            self._take_entries(line.text if line.kind is Kind.FIELD else "")
        elif not (self._key_level and self._belongs_to_the_key(line)):
            self._key_level = None
            _HANDLERS[line.kind](self, line)

    def _end_table(self) -> None:
        if self._key_level:
            self.entries += entries_in_table([cells for _, cells in self._rows], self._key_label, len(self.tasks))
        else:
            sheet = Sheet()
            for number, cells in self._rows:
                sheet.append(number, cells)
            self.tables += [(sheet, "".join(self._titles()[-1:]))] * bool(sheet.rows)
        self._rows, self._task = [], None

    def _opens_a_key(self, line: Line) -> bool:
        """`Answer:` opens a key if a numbered list follows. Otherwise it is about one task."""
        after = self._next.get(id(line))
        if line.kind is Kind.FIELD and line.mark in ("answers", "fold") and line.text.strip("*"):
            return len(entries_in(line.text, "", 0)) > 1 and (
                not self._task or count_blanks(" ".join(self._task.text)) < 2 or self._has_open_tasks()
            )
        if line.kind in (Kind.NUMBERED, Kind.LETTERED, Kind.CODE) or not (
            line.mark == "fold" or titles_a_key(line.written.lstrip("#"))
        ):
            return False
        if not after or not self.tasks or has_blank(after.text):
            return False
        is_listed = after.kind in (Kind.NUMBERED, Kind.ROW) or len(entries_in(after.written, "", 0)) > 1
        is_for_one = self._task is not None and line.kind is not Kind.TEXT and not self._has_open_tasks()
        is_for_one = is_for_one and after.kind is not Kind.HEADING
        return is_listed or (not is_for_one and (line.kind is Kind.HEADING or after.kind is not Kind.FIELD))

    def _has_open_tasks(self) -> bool:
        return len(self.tasks) > 1 and "answers" not in self.tasks[-2].fields and self.tasks[-2].asks

    def _belongs_to_the_key(self, line: Line) -> bool:
        label = label_of(line.written)
        if line.kind is Kind.HEADING:
            is_within = line.level > (self._key_level or 0) or label in self._labels
            self._key_label = label if is_within else ""
            return is_within
        if line.kind in (Kind.NUMBERED, Kind.LETTERED) and has_blank(line.text) and "**" not in line.text:
            return False
        is_a_title = label in self._labels and line.kind is not Kind.NUMBERED
        is_a_title = is_a_title and bool(NUMBERED_TITLE.fullmatch(unemphasised(line.written).rstrip(".:")))
        if is_a_title or (not self._take_entries(line.written) and label in self._labels):
            self._key_label = label
        elif line.kind is Kind.FIELD and line.mark == "answers" and self.entries and not self.entries[-1].text:
            self.entries[-1].text = line.text
        return True

    def _take_entries(self, text: str) -> bool:
        label, colon, rest = text.partition(":")
        if colon and label_of(label) in self._labels and len(entries_in(rest.lstrip("* "), "", 0)) > 1:
            self._key_label, text = label_of(label), rest.lstrip("* ")
        found = entries_in(text, self._key_label, len(self.tasks))
        self.entries += found
        return bool(found)

    def _titles(self) -> tuple[str, ...]:
        return tuple(title for _, title in self._headings)

    def _start(self, line: Line, text: str, number: str = "") -> Task:
        self._task = Task(
            len(self.tasks), line.number, [], number, line.style, self._titles(), self._instruction, self._label
        )
        self._open = ""
        self.tasks.append(self._task)
        self._add_text(self._task, text)
        return self._task

    def _add_text(self, task: Task, text: str) -> None:
        stem, options = split_labelled(text)
        if options and not any(map(has_blank, options)) and not stem.endswith(("(", "_")):
            text, task.options = stem, options
        if text.strip("* "):
            task.text.append(text)
        else:
            task.loose_lines = 0

    def _heading(self, line: Line) -> None:
        after = self._next.get(id(line))
        if self._task and titles_a_key(line.text):
            self._open = "answers"
        elif has_blank(line.text) or (
            is_question(line.text) and after and after.kind in (Kind.LETTERED, Kind.FIELD, Kind.BULLET)
        ):
            self._start(line, line.text)
        else:
            self._headings = [*(own for own in self._headings if own[0] < line.level), (line.level, line.text)]
            self._labels.add(label_of(line.text))
            self._task, self._instruction, self._label, self._open = None, "", "", ""

    def _numbered(self, line: Line) -> None:
        task, after = self._task, self._next.get(id(line))
        has_letters = after is not None and after.kind is Kind.LETTERED
        starts_within = task and self._follows and line.mark == "1" and line.style != task.style and task.number
        if task and starts_within and not has_blank(line.text) and (options := split_labelled(line.written)[1]):
            # Several numbered parts in one line are the options, unless lettered ones follow.
            task.text, task.options = ([*task.text, line.written], []) if has_letters else (task.text, options)
        elif task and self._is_numbered_option(task, line) and not has_letters:
            task.options.append(line.text)
        else:
            self._start(line, line.text, line.mark)

    def _is_numbered_option(self, task: Task, line: Line) -> bool:
        is_next = line.mark == str(len(task.options) + 1) and not line.level and task.asks and not task.fields
        is_another_list = line.style != task.style or (line.mark == "1" and not task.number)
        return is_next and is_another_list and not (has_blank(line.text) or is_question(line.text))

    def _lettered(self, line: Line) -> None:
        task = self._task
        several = split_labelled(line.written, int(line.mark) - 1)
        if has_blank(line.text) or CLOZE.search(line.text):
            if task and task.number.isdecimal() and not task.asks:
                self._instruction = unemphasised(" ".join(task.text))
            self._start(line, line.text, chr(ord("a") + int(line.mark) - 1))
        elif task and self._open == "answers":
            self._text(Line(line.number, Kind.TEXT, line.written))
        elif task and self._follows and line.text in task.options and "answers" in task.fields:
            # Several right options, each on a line of its own.
            letters = re.findall(r"(?:^|,)\W*(\w)\b", task.fields["answers"])
            task.fields["answers"] = ",".join([*letters, chr(ord("a") + int(line.mark) - 1)])
        elif task and line.mark == str(len(task.options) + 1):
            task.options += several[1] if several[1] and not several[0] else [line.text]
            self._open = ""
        elif line.mark != "1" or not task:
            self._text(Line(line.number, Kind.TEXT, line.written, line.written))

    def _bullet(self, line: Line) -> None:
        task = self._task
        if (
            task
            and task.text
            and not has_blank(line.text)
            and self._open in ("", "options")
            and "answers" not in task.fields
            and (task.asks or line.mark)
        ):
            task.options.append(line.text + " ✓" * (line.mark.lower() == "x"))
        elif has_blank(line.text) or not self._open:
            self._start(line, line.text)
        else:
            self._text(line)

    def _field(self, line: Line) -> None:
        task, role = self._task, "answers" if line.mark == "fold" else line.mark
        after = self._next.get(id(line))
        is_letter = line.written.lstrip("*")[:2] in ("A:", "a:")
        if role == "text":
            if task and not task.text:
                self._add_text(task, line.text)
                self._open = ""
            else:
                self._start(line, line.text)
        elif (
            is_letter
            and task
            and after
            and after.written.lstrip("*")[:2].upper() == "B:"
            and not has_blank(line.text + after.text)
        ):
            self._lettered(Line(line.number, Kind.LETTERED, line.text, line.written, "1"))
        elif is_letter and (not task or has_blank(line.text) or (after and after.written.lstrip("*")[:2] == "B:")):
            self._text(Line(line.number, Kind.TEXT, line.written, line.written))  # A dialogue.
        elif role == "instruction" and not (task and not task.text):
            self._instruction = unemphasised(line.text)
        elif task:
            if line.text.strip("* ") and (line.mark != "answers" or self._open == "answers" or role not in task.fields):
                task.fields[role] = line.text
            self._open = role if role == "explanations" or not line.text.strip("* ") else ""

    def _text(self, line: Line) -> None:
        task, after = self._task, self._next.get(id(line))
        is_listed = after is not None and after.kind in (Kind.LETTERED, Kind.BULLET) and not has_blank(after.text)
        has_options = after is not None and is_listed and after.mark in ("1", " ", "x")
        is_gapped = has_blank(line.text) or bool(CLOZE.search(line.text))
        if task and not is_gapped and self._adds_to(task, line, has_options):
            return
        if (
            task
            and not task.options
            and (not task.text or (not task.fields and self._continues(task, line, has_options)))
        ):
            is_loose = bool(task.text) and not is_gapped and line.kind is not Kind.CODE
            task.loose_lines = task.loose_lines + 1 if is_loose else 0
            if line.kind is Kind.CODE:
                task.text.append(line.text)
            else:
                self._add_text(task, line.text)
        elif line.kind is not Kind.CODE:
            self._start(line, line.text)
            if not is_gapped and not has_options:
                self._labels.add(label_of(line.text))
                self._label = label_of(line.text) if NUMBERED_TITLE.match(unemphasised(line.text)) else self._label
                if after and after.kind is Kind.NUMBERED and len(line.text) < 200 and not is_question(line.text):
                    self._instruction = unemphasised(line.text)

    def _adds_to(self, task: Task, line: Line, has_options: bool) -> bool:
        """Takes a line without a mark, if it is the value of an open field, an option or the options' key."""
        after = self._next.get(id(line))
        letter = chr(ord("A") + len(task.options))
        is_lettered = line.text.startswith(f"{letter} ") and (task.options or (after and after.text.startswith("B ")))
        if self._open in ("answers", "options"):
            task.fields[self._open], self._open = line.text, ""
        elif self._open == "explanations" and not has_options and (self._follows or self._open not in task.fields):
            task.fields[self._open] = f"{task.fields.get(self._open, '')}\n{line.text}".strip()
        elif is_lettered and self._follows and task.text:
            task.options.append(line.text[2:].strip())
        elif task.options and self._follows and not task.fields and not has_options and len(line.text) < 4:
            task.fields["answers"] = line.text
        else:
            return False
        return True

    def _continues(self, task: Task, line: Line, has_options: bool) -> bool:
        """Without numbers, each line with a gap or a question is a task of its own."""
        if line.kind is Kind.CODE or (task.number and (self._follows or has_options)):
            return True
        stands_alone = has_gap(line.text) or is_question(line.text) or "::" in line.text + task.text[0]
        asked = task.text[-1 - task.loose_lines]
        return self._follows and (has_options or (not stands_alone and (is_question(asked) or has_blank(asked))))


_HANDLERS = {
    Kind.HEADING: Worksheet._heading,
    Kind.NUMBERED: Worksheet._numbered,
    Kind.LETTERED: Worksheet._lettered,
    Kind.BULLET: Worksheet._bullet,
    Kind.FIELD: Worksheet._field,
    Kind.TEXT: Worksheet._text,
    Kind.CODE: Worksheet._text,
}
