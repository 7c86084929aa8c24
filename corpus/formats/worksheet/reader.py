"""A worksheet's tasks and tables as records."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from corpus.formats.errors import FormatError, NoExercises
from corpus.formats.fields.guesses import Guess
from corpus.formats.fields.options import of_texts, ticked
from corpus.formats.fields.rows import Layout, learn_keys
from corpus.formats.fields.types import type_named
from corpus.formats.files import File
from corpus.formats.gaps import CLOZE, count_blanks, count_choices, count_inline, has_blank, is_question
from corpus.formats.records import Reading, ReadOptions, Record
from corpus.formats.table.reader import read_sheet
from corpus.formats.worksheet import inline
from corpus.formats.worksheet.answers import give_answers
from corpus.formats.worksheet.keys import answer_in
from corpus.formats.worksheet.lines import classified, unemphasised
from corpus.formats.worksheet.tasks import Task, Worksheet
from corpus.formats.worksheet.word_banks import settle_word_banks
from corpus.wording import counted

_ROLES = (
    "text",
    "options",
    "answers",
    "distractors",
    "explanations",
    "hint",
    "level",
    "instruction",
    "section",
    "type",
)
_FRONT_MATTER = re.compile(r"---\n(?:[\w-]+:.*\n(?:[ -] .*\n)*)+---\n")
_CHOICES_IN_BRACKETS = re.compile(r"\(([^(),/]+[,/][^()]+)\)")
# Where the learner writes the letter of an option.
_EMPTY_BOX = re.compile(r"[(（]\s*[)）]\s*")
# Not a link, a footnote or an index.
_INLINE_GAP = re.compile(r"(?<![\]\[!\w])\[(?![\d ^!x,]*\])[^\[\]]+\](?![(\[:])|==[^\s=][^=]*==")


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    text = file.text
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    reading.format = "Markdown" if file.extension.startswith(".m") else "Aiken" if "\nANSWER:" in text else "Plain text"
    read_lines(enumerate(text.split("\n"), 1), options, reading)


def read_lines(numbered: Iterable[tuple[int, str]], options: ReadOptions, reading: Reading, unit: str = "line") -> None:
    lines = list(classified(numbered))
    if inline.has_one_a_line(lines):
        inline.read(lines, reading, unit)
        return
    worksheet = Worksheet(lines)
    give_answers(worksheet.tasks, worksheet.entries)
    settle_word_banks(worksheet.tasks)
    _read_tasks(worksheet.tasks, reading, unit)
    _read_tables(worksheet, replace(options, header_row=None), reading)
    reading.header_row = None  # Each table has its own.
    bad, good = len(reading.problems), len(reading.records)
    if not good and not bad:
        raise NoExercises(
            "This seems to be running text or program code: no line has both a gap or a question and its answer. "
            "Put each answer in square brackets: Wir fahren mit [dem] Zug."
        )
    if not good or bad > 3 * good + 2:
        raise FormatError(
            f"This seems to be a worksheet, but {bad:,} of its {counted(bad + good, 'exercise')} cannot be read. "
            f"The first is in {reading.problems[0]}"
        )


def _read_tables(worksheet: Worksheet, options: ReadOptions, reading: Reading) -> None:
    """A table of words or forms belongs to the lesson, unless there is little else."""
    is_a_lesson = len(worksheet.tasks) > 3
    for sheet, section in worksheet.tables:
        trial = Reading()
        read_sheet(replace(sheet, rows=[*sheet.rows]), section, options, trial)
        if any(record.content.type != "translation" or not is_a_lesson for record in trial.records):
            read_sheet(sheet, section, options, reading)
        else:
            reading.skip("table that holds no exercises")


def _read_tasks(tasks: list[Task], reading: Reading, unit: str) -> None:
    has_inline_gaps = sum(bool(_INLINE_GAP.search(" ".join(task.text))) for task in tasks) * 4 > len(tasks)
    titles = Counter(own[-1] for own in {task.headings for task in tasks} if own)
    rows = []
    for task in tasks:
        text = "\n".join(task.text)
        needs_key = has_blank(text) or count_choices(text, task.fields.get("answers", ""))
        is_inline = bool(CLOZE.search(text) or (has_inline_gaps and _INLINE_GAP.search(text) and not needs_key))
        is_a_choice = len(task.options) > 1 and bool(task.number or is_question(text))
        if is_inline or is_a_choice or has_blank(text) or (text and task.has_answer):
            # Where two parts share a title, the one above tells them apart.
            section = " / ".join(
                task.headings[-2:] if task.headings and titles[task.headings[-1]] > 1 else task.headings[-1:]
            )
            rows.append((task, _row(task, is_inline) | {"section": section}))
        elif task.number and is_question(text):
            reading.skip("question without an answer")
    layout = Layout(Guess({role: role for role in _ROLES} | {"tags": "extra"}))
    for note in learn_keys([(layout, [row for _, row in rows])]):
        if "answers_from" not in note:  # A worksheet has no columns to give a role.
            reading.note(note)

    def build(place: str, row: dict[str, Any]) -> Record:
        has_gaps = count_inline(row["text"]) and (CLOZE.search(row["text"]) or not has_blank(row["text"]))
        if not (row.get("answers") or has_gaps or ticked(of_texts(list(row["options"]))).right):
            raise FormatError(
                "The exercise has no answer. Give it in square brackets, on a line such as “Answer: B”, "
                "or in a numbered list under the heading “Answers”."
            )
        return layout.record(place, row)

    for task, row in rows:
        reading.add(f"{unit} {task.line}", build, row)


def _row(task: Task, is_inline: bool) -> dict[str, Any]:
    row: dict[str, Any] = {"instruction": task.instruction, "options": []}
    row |= {role: unemphasised(value) for role, value in task.fields.items()}
    text = row["text"] = "\n".join(map(unemphasised, task.text))
    if _EMPTY_BOX.match(text) and has_blank(rest := _EMPTY_BOX.sub("", text, count=1)):
        text = row["text"] = rest
    options = [unemphasised(option) for option in task.options] if len(task.options) > 1 else []
    bold = [option.startswith("**") for option in task.options]
    if options and sum(bold) == 1 and not task.has_answer:
        options[bold.index(True)] += " ✓"
    named = type_named(" ".join([*task.headings[-1:], task.instruction]))
    row["type"] = (
        named if named in ("correction", "translation") and not (options or is_inline or count_blanks(text)) else ""
    )
    if is_inline:
        row.pop("answers", None)
    elif "answers" in task.fields:
        options = ticked(of_texts(options)).texts
        # A passage has a line for each of its numbered blanks.
        written = task.fields["answers"].split("\n")
        parts = [answer_in(own, text if len(written) == 1 else "___", options) for own in written]
        row["answers"] = parts[0][0] if len(parts) == 1 else [answer for answer, _ in parts]
        row.setdefault("explanations", parts[0][1])
        options = options or _choices_in_brackets(text, row["answers"])
    return row | ({"options": options} if options else {})


def _choices_in_brackets(text: str, answer: Any) -> list[str]:
    """`(is, are)` beside a blank are its options, if the answer is one of them."""
    found = _CHOICES_IN_BRACKETS.findall(text[:1_000]) if count_blanks(text) == 1 else []
    choices = [choice.strip() for choice in re.split("[,/]", found[0])] if found else []
    return choices if answer in choices else []
