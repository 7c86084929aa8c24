"""Gives each task of a worksheet its answer, wherever that stands."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from corpus.content import Content
from corpus.formats.errors import FormatError, NoExercises
from corpus.formats.fields.guesses import Guess, is_question
from corpus.formats.fields.options import of_texts, ticked
from corpus.formats.fields.rows import Layout, learn_keys
from corpus.formats.files import File
from corpus.formats.gaps import (
    CLOZE,
    blank_numbers,
    count_blanks,
    count_inline,
    find_inline,
    has_blank,
    words_in_blanks,
)
from corpus.formats.notation import is_editors_notation, parse_inline
from corpus.formats.records import Reading, ReadOptions, Record
from corpus.formats.table.reader import read_sheet
from corpus.formats.worksheet.keys import Entry, answer_in, label_of
from corpus.formats.worksheet.lines import Kind, Line, classified, unemphasised
from corpus.formats.worksheet.tasks import Task, Worksheet
from corpus.wording import counted

_Numbered = TypeVar("_Numbered")
# A numbered place for an answer: a task, or one of the numbered blanks of a passage.
_Slot = tuple[str, Task]

_ROLES = ("text", "options", "answers", "distractors", "explanations", "hint", "level", "instruction", "section")
_FRONT_MATTER = re.compile(r"---\n(?:[\w-]+:.*\n(?:[ -] .*\n)*)+---\n")
_ANSWER_IN_THE_LINE = (
    re.compile(
        r"\s*[(\[]?\**(?:correct )?(?:answer|ans|lösung|respuesta|réponse|ответ|答案)\**\s*[:：]\**\s*(.+?)[)\]]?$",
        re.IGNORECASE,
    ),
    re.compile(r"\s*(?:→|=>|->|⇒|::|\t| \| )\s*([^→_]+)$"),
    re.compile(r"(?<=[.?!)。])\s+[-–—=]\s+([^_.?!]{1,40})$"),
)
_CHOICES_IN_BRACKETS = re.compile(r"\(([^()]+(?:[,/][^()]+)+)\)")
_BRACKETED_GAP = re.compile(r"(?<![\]\[!\w])\[(?![\d ^!x,]*\])[^\[\]]+\](?![(\[:])")
_ASIDE = re.compile(r"[(*_\[（].*[)*_\]）]")


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    text = file.text
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    reading.format = "Markdown" if file.extension.startswith(".m") else "Aiken" if "\nANSWER:" in text else "Plain text"
    read_lines(enumerate(text.split("\n"), 1), options, reading)


def read_lines(numbered: Iterable[tuple[int, str]], options: ReadOptions, reading: Reading, unit: str = "line") -> None:
    written = list(numbered)
    lines = list(classified(written))
    if _has_one_a_line(lines):
        _read_one_a_line(lines, dict(written) if unit == "line" else {}, reading, unit)
        return
    worksheet = Worksheet(lines)
    _give_keys(worksheet.tasks, worksheet.entries)
    _give_own_answers(worksheet.tasks)
    _read_tasks(worksheet.tasks, reading, unit)
    for sheet, titles in worksheet.tables:
        table = Reading()
        read_sheet(sheet, "".join(titles[-1:]), options, table)
        # A table of words or forms belongs to the lesson, unless there is nothing else.
        if table.records and (
            len(worksheet.tasks) < 4 or any(own.content.type != "translation" for own in table.records)
        ):
            read_sheet(sheet, "".join(titles[-1:]), replace(options, header_row=None), reading)
    if not reading.records and not reading.problems:
        raise NoExercises(
            "This seems to be running text or program code: no line has both a gap or a question and its answer. "
            "Put each answer in square brackets: Wir fahren mit [dem] Zug."
        )
    if len(reading.problems) > 3 * len(reading.records) + 2 * bool(reading.records):
        raise FormatError(
            f"This seems to be a worksheet, but {len(reading.problems):,} of its "
            f"{counted(len(reading.problems) + len(reading.records), 'exercise')} cannot be read. "
            f"The first is in {reading.problems[0]}"
        )


def _has_one_a_line(lines: list[Line]) -> bool:
    """Most lines hold their own answers, and none gives an answer or an option apart."""
    filled = [line for line in lines if line.kind not in (Kind.EMPTY, Kind.HEADING)]
    inline = [line for line in filled if line.kind in (Kind.TEXT, Kind.NUMBERED, Kind.BULLET) and _is_inline(line.text)]
    is_apart = any(
        line.mark in ("answers", "fold") or has_blank(line.text) and not _is_inline(line.text) for line in filled[:200]
    )
    return len(inline) * 2 >= len(filled) > 0 and (not is_apart or len(inline) * 10 > len(filled) * 8)


def _is_inline(text: str) -> bool:
    """Stars at the start of a line make a title, and stars beside a blank make a cue."""
    if "[" in text or "{" in text:
        return bool(is_editors_notation(text) or count_inline(text))
    return (
        bool(count_inline(text)) and not has_blank(text) and not re.match(r"\*+[^*]*(?:\*+(?::|\s[-–—]|$)|:\*)", text)
    )


def _read_one_a_line(lines: list[Line], written: dict[int, str], reading: Reading, unit: str) -> None:
    numbers = [line.mark for line in lines if line.kind is Kind.NUMBERED]
    # A lone `3. Mai …` is a date, so numbers are taken off only where they make a list.
    is_list = numbers[:1] == ["1"] or len(numbers) > 3
    section = ""
    for line in lines:
        if line.kind is Kind.HEADING:
            section = line.text
        elif line.kind not in (Kind.EMPTY, Kind.END):
            is_marked = line.kind is Kind.BULLET or (line.kind is Kind.NUMBERED and is_list)
            text = line.text if is_marked else written.get(line.number, line.written).strip()
            reading.add(f"{unit} {line.number}", _inline_record, text, section)


def _inline_record(place: str, text: str, section: str) -> Record:
    if is_editors_notation(text):
        return Record(parse_inline(text), section=section, place=place)
    inline = find_inline(text)
    if not inline:
        raise FormatError("The line has no answer. Put it in square brackets: Wir fahren mit [dem] Zug.")
    return Record(Content(*inline), section=section, place=place)


def _runs(items: Sequence[_Numbered], number: Callable[[_Numbered], str]) -> list[list[_Numbered]]:
    """A new list starts wherever the numbers start again."""
    runs: list[list[_Numbered]] = []
    for item in items:
        if not runs or number(item).zfill(5) <= number(runs[-1][-1]).zfill(5):
            runs.append([])
        runs[-1].append(item)
    return runs


def _give_keys(tasks: list[Task], entries: list[Entry]) -> None:
    """A list of answers goes to a list of tasks only where its heading, its numbers or its place leave no doubt."""
    position = {id(task): number for number, task in enumerate(tasks)}
    slots = [(number, task) for task in tasks for number in _numbers(task)]
    waiting = _runs(slots, lambda slot: slot[0]) if entries else []
    keys = _runs(entries, lambda entry: entry.number)
    for index, key in enumerate(keys):
        answers = {entry.number: entry.text for entry in key}
        before = [run for run in waiting if position[id(run[0][1])] < key[0].after]
        rivals = [
            other
            for other in keys[index:]
            if other[0].after == key[0].after and [own.number for own in other] == list(answers)
        ]
        if run := _run_for(key[0].label, set(answers), before, len(rivals)):
            for number, task in run:
                if answers.get(number) and (number != task.number or "answers" not in task.fields):
                    earlier = task.fields.get("answers")
                    task.fields["answers"] = f"{earlier}\n{answers[number]}" if earlier else answers[number]
            run[:] = [slot for slot in run if slot[0] not in answers]
            waiting = [own for own in waiting if own]


def _run_for(label: str, numbers: set[str], runs: list[list[_Slot]], rivals: int) -> list[_Slot] | None:
    """`rivals` counts the lists of this key, this one included, that have the same numbers and still need tasks."""
    covering = [run for run in runs if len(numbers & {number for number, _ in run}) * 10 >= len(numbers) * 8]
    named = [run for run in covering if label and label in map(label_of, (*run[0][1].headings, run[0][1].instruction))]
    asking = [run for run in covering if any(task.asks for _, task in run)]
    whole = [run for run in covering if {number for number, _ in run} == numbers]
    for candidates in (named, [run for run in whole if run in asking], whole, asking):
        if len(candidates) == 1 or (candidates and len(candidates) == rivals):
            return candidates[0]
    # A key right under its tasks.
    return covering[-1] if rivals == 1 and covering and covering[-1] is runs[-1] and covering[-1] in whole else None


def _numbers(task: Task) -> list[str]:
    inner = [str(number) for number in blank_numbers(" ".join(task.text))]
    return inner if len(inner) > 1 or (inner and not task.number) else [task.number] * bool(task.number)


def _give_own_answers(tasks: list[Task]) -> None:
    """An answer at the end of the line, or on the next, where most of the tasks have theirs there."""
    for pattern in (*_ANSWER_IN_THE_LINE, None):
        waiting = [
            task
            for task in tasks
            if task.text and "answers" not in task.fields and not ticked(of_texts(task.options)).right
        ]
        found = [(task, split) for task in waiting if (split := _own_answer(task, pattern))]
        if pattern is _ANSWER_IN_THE_LINE[0] or len(found) * 2 > sum(task.asks for task in waiting):
            for task, (text, answer) in found:
                task.text, task.fields["answers"] = text, answer


def _own_answer(task: Task, pattern: re.Pattern[str] | None) -> tuple[list[str], str] | None:
    *above, last = task.text
    if pattern:
        found = pattern.search(last[:1_000])
        text = [*above, last[: found.start()]] if found else []
        is_asked = has_blank(" ".join(text)) or is_question(" ".join(text)) or "::" in last
        return (
            (text, found[1])
            if found and not CLOZE.search(last) and (is_asked or pattern is _ANSWER_IN_THE_LINE[0])
            else None
        )
    stem = " ".join(above)
    if not task.may_end_in_answer or _ASIDE.fullmatch(last) and not last.startswith("**"):
        return None
    # Under a sentence with a blank, a whole other sentence is its translation.
    fills = words_in_blanks(stem, unemphasised(last)) or (
        len(last) * 2 < len(stem) + 10 and not last.endswith((".", "。", "?"))
    )
    return (above, last) if (fills if has_blank(stem) else is_question(stem) or last in task.options) else None


def _read_tasks(tasks: list[Task], reading: Reading, unit: str) -> None:
    has_brackets = sum(bool(_BRACKETED_GAP.search(" ".join(task.text))) for task in tasks) * 4 > len(tasks)
    titles = Counter(own[-1] for own in {task.headings for task in tasks} if own)
    rows = []
    for task in tasks:
        text = "\n".join(task.text)
        section = " / ".join(task.headings[-2 if titles[task.headings[-1]] > 1 else -1 :]) if task.headings else ""
        is_inline = CLOZE.search(text) or (has_brackets and _BRACKETED_GAP.search(text) and not has_blank(text))
        if (
            is_inline
            or has_blank(text)
            or len(task.options) > 1
            and (task.number or is_question(text))
            or (text and _has_answer(task))
        ):
            rows.append((task, _row(task, text, section, bool(is_inline))))
        elif task.number and is_question(text):
            reading.skip("question without an answer")
    layout = Layout(Guess({role: role for role in _ROLES} | {"tags": "extra"}))
    learn_keys([(layout, [row for _, row in rows])])

    def build(place: str, row: dict[str, Any]) -> Record:
        if not (row.get("answers") or count_inline(row["text"]) or ticked(of_texts(row["options"])).right):
            raise FormatError(
                "The exercise has no answer. Give it in square brackets, on a line such as “Answer: B”, "
                "or in a numbered list under the heading “Answers”."
            )
        return layout.record(place, row)

    for task, row in rows:
        reading.add(f"{unit} {task.line}", build, row)


def _has_answer(task: Task) -> bool:
    return "answers" in task.fields or bool(ticked(of_texts(task.options)).right)


def _row(task: Task, text: str, section: str, is_inline: bool) -> dict[str, Any]:
    row: dict[str, Any] = {role: unemphasised(value) for role, value in task.fields.items()}
    text = "\n".join(map(unemphasised, text.split("\n")))
    options = [unemphasised(option) for option in task.options] if len(task.options) > 1 else []
    bold = [option.startswith("**") for option in task.options]
    if options and sum(bold) == 1 and not _has_answer(task):
        options[bold.index(True)] += " ✓"
    if is_inline:
        row.pop("answers", None)
    elif "answers" in task.fields:
        options = ticked(of_texts(options)).texts
        parts = [
            answer_in(part, text if "\n" not in task.fields["answers"] else "___", options)
            for part in task.fields["answers"].split("\n")
        ]
        row["answers"] = parts[0][0] if len(parts) == 1 else [answer for answer, _ in parts]
        row.setdefault("explanations", parts[0][1])
        options = options or _choices_in_brackets(text, row["answers"])
    return row | {
        "text": text,
        "section": section,
        "instruction": row.get("instruction", task.instruction),
        "options": options or row.get("options") or [],
    }


def _choices_in_brackets(text: str, answer: Any) -> list[str]:
    """`(is, are)` beside a blank are its options, if the answer is one of them."""
    found = _CHOICES_IN_BRACKETS.findall(text[:1_000]) if count_blanks(text) == 1 else []
    choices = [choice.strip() for choice in re.split("[,/]", found[0])] if found else []
    return choices if answer in choices else []
