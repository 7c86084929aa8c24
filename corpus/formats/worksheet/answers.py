"""Giving each task its answer: from a key, from the end of its line, or from the lines under it."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

from corpus.formats.fields.cells import as_list
from corpus.formats.fields.keys import names_an_option
from corpus.formats.fields.options import Options
from corpus.formats.gaps import CLOZE, blank_numbers, has_blank, is_question, words_in_blanks
from corpus.formats.worksheet.keys import NUMBERED_TITLE, Entry, label_of
from corpus.formats.worksheet.lines import unemphasised
from corpus.formats.worksheet.tasks import Task

_Numbered = TypeVar("_Numbered")
# A numbered place for an answer: a task, or one of the numbered blanks of a passage.
_Slot = tuple[str, Task]
# What is left of a task's text, its options, and its answer.
_Split = tuple[list[str], list[str], str]

_LABELLED = re.compile(
    r"[(\[]?\*{0,2}(?:correct )?(?:answer|ans|lösung|respuesta|réponse|ответ|答案)\*{0,2} ?[:：]\*{0,2} ?(.+?)[)\]]?$",
    re.IGNORECASE,
)
_AFTER_A_SIGN = re.compile(r"(?:→|=>|->|⇒|::|\t| \| )([^→_]+)$")
_AFTER_A_DASH = re.compile(r"(?<=[.?!)。]) [-–—=] ([^_.?!]{1,40})$")
# Brackets at the end hold a cue, unless they are bold or the sentence has had its cue.
_AFTER_THE_CUE = re.compile(r"(?:(?<=[.?!]) \[([^\[\]]+)\]| \(\*\*([^*]+)\*\*\)| \*\*\(([^()]+)\)\*\*)$")
_LETTER_IN_BRACKETS = re.compile(r"[(（]\s?([A-H]{1,6})\s?[)）]")
_ASIDE = re.compile(r"(?!\*\*)[(*_\[（].*[)*_\]）]")
_LONGEST_LINE = 1_000
# How many lists before a key may be its tasks.
_LISTS_IN_REACH = 300


def give_answers(tasks: list[Task], entries: list[Entry]) -> None:
    asking = Counter(task.headings for task in tasks if task.asks)
    slots = [(number, task) for task in tasks for number in _numbers(task, asking)] if entries else []
    for is_counted in (True, False):
        _give_keys(
            [slot for slot in slots if slot[0].isdecimal() == is_counted],
            [entry for entry in entries if entry.text.strip("* ") and entry.number.isdecimal() == is_counted],
        )
    for split in (_labelled, _in_brackets, _after_a_sign, _after_a_dash, _after_the_cue, _under_it):
        waiting = [task for task in tasks if task.text and not task.has_answer]
        found = [(task, parts) for task in waiting if (parts := split(task))]
        # Without a label, it is an answer only where most of the tasks have theirs there.
        if split is _labelled or len(found) * 2 > sum(task.asks for task in waiting):
            for task, parts in found:
                task.text, task.options, task.fields["answers"] = parts


def _numbers(task: Task, asking: Counter[tuple[str, ...]]) -> list[str]:
    """Those of its blanks, else its own, else that of a heading under which it is the only one to ask anything."""
    inner = [str(number) for number in blank_numbers(" ".join(task.text))]
    if len(inner) > 1 or task.number or inner:
        return inner if len(inner) > 1 or not task.number else [task.number]
    titled = task.asks and asking[task.headings] == 1 and NUMBERED_TITLE.match("".join(task.headings[-1:]))
    return [titled[2]] if titled else []


def _runs(items: Sequence[_Numbered], number: Callable[[_Numbered], str]) -> list[list[_Numbered]]:
    """A new list starts wherever the numbers start again."""
    runs: list[list[_Numbered]] = []
    for item in items:
        if not runs or number(item).zfill(5) <= number(runs[-1][-1]).zfill(5):
            runs.append([])
        runs[-1].append(item)
    return runs


def _give_keys(slots: list[_Slot], entries: list[Entry]) -> None:
    """A list of answers goes to a list of tasks only where its heading, its numbers or its place leave no doubt."""
    later, waiting = _runs(slots, lambda slot: slot[0])[::-1], list[list[_Slot]]()
    keys = _runs(entries, lambda entry: entry.number)
    # A key under each of several lists may count on from the last.
    keys = [part for key in keys for part in _by_place(key)]
    rivals = Counter((key[0].after, *(entry.number for entry in key)) for key in keys)
    for key in keys:
        while later and later[-1][0][1].position < key[0].after:
            waiting.append(later.pop())
        answers = {entry.number: entry.text for entry in key}
        alike = (key[0].after, *answers)
        if run := _run_for(key[0].label, set(answers), waiting[-_LISTS_IN_REACH:], rivals[alike]):
            for number, task in run:
                if number in answers and (number != task.number or "answers" not in task.fields):
                    task.fields["answers"] = f"{task.fields.get('answers', '')}\n{answers[number]}".strip()
            run[:] = [slot for slot in run if slot[0] not in answers]
            waiting = [own for own in waiting if own]
        rivals[alike] -= 1


def _by_place(key: list[Entry]) -> list[list[Entry]]:
    parts: dict[int, list[Entry]] = {}
    for entry in key:
        parts.setdefault(entry.after, []).append(entry)
    return list(parts.values())


def _run_for(label: str, numbers: set[str], runs: list[list[_Slot]], rivals: int) -> list[_Slot] | None:
    """`rivals` counts the lists of this key, this one included, that have the same numbers and still need tasks."""
    covering = [run for run in runs if len(numbers & {number for number, _ in run}) >= len(numbers) * 0.8]
    if named := [run for run in runs if label and label in _labels(run[0][1])]:
        runs, covering = named, [run for run in covering if any(run is own for own in named)]
    asking = [run for run in covering if any(task.options or has_blank(" ".join(task.text)) for _, task in run)]
    whole = [run for run in covering if {number for number, _ in run} == numbers]
    for candidates in (
        whole,
        [run for run in whole if any(run is own for own in asking)],
        covering if named else asking,
    ):
        if len(candidates) == 1 or (candidates and len(candidates) == rivals):
            return candidates[0]
    is_right_above = rivals == 1 and bool(whole) and whole[-1] is runs[-1]
    return whole[-1] if is_right_above else None


def _labels(task: Task) -> list[str]:
    return [task.label, *map(label_of, (*task.headings, task.instruction))]


def _at_the_end(task: Task, pattern: re.Pattern[str], must_ask: bool = True) -> _Split | None:
    *above, last = task.text
    found = len(last) < _LONGEST_LINE and not CLOZE.search(last) and pattern.search(last)
    if not found:
        return None
    text = [*above, last[: found.start()].rstrip()]
    asks = has_blank(" ".join(text)) or is_question(" ".join(text)) or found[0].startswith("::")
    return (text, task.options, found[found.lastindex or 0].strip()) if asks or not must_ask else None


def _labelled(task: Task) -> _Split | None:
    """After the text, or after the options that share its line."""
    if task.options and (found := _LABELLED.search(task.options[-1][:_LONGEST_LINE])) and found.start():
        return task.text, [*task.options[:-1], task.options[-1][: found.start()].rstrip()], found[1].strip()
    return _at_the_end(task, _LABELLED, must_ask=False)


def _after_a_sign(task: Task) -> _Split | None:
    return _at_the_end(task, _AFTER_A_SIGN)


def _after_a_dash(task: Task) -> _Split | None:
    return _at_the_end(task, _AFTER_A_DASH)


def _after_the_cue(task: Task) -> _Split | None:
    found = _at_the_end(task, _AFTER_THE_CUE)
    return found if found and (not task.text[-1].endswith("]") or "(" in found[0][-1]) else None


def _in_brackets(task: Task) -> _Split | None:
    """The right option's letter, written into the brackets that the learner would fill."""
    text = "\n".join(task.text)
    letters = _LETTER_IN_BRACKETS.findall(text) if task.options else []
    if len(letters) != 1:
        return None
    return _LETTER_IN_BRACKETS.sub("" if has_blank(text) else "（ ）", text).split("\n"), task.options, letters[0]


def _under_it(task: Task) -> _Split | None:
    """One line is the answer. Of several, the last must name one of the others, which are then the options."""
    if not task.loose_lines or task.options:
        return None
    text, (*options, last) = task.text[: -task.loose_lines], task.text[-task.loose_lines :]
    stem = " ".join(text)
    if options:
        options = as_list(options[0]) if len(options) == 1 else options
        return (text, options, last) if len(options) > 1 and names_an_option(last, Options(options)) else None
    if _ASIDE.fullmatch(last) or not (has_blank(stem) or is_question(stem)):
        return None
    # Under a sentence with a blank, a whole other sentence is its translation.
    is_short = len(last) * 2 < len(stem) + 10 and not last.endswith((".", "。", "?"))
    return (text, [], last) if is_short or not has_blank(stem) or words_in_blanks(stem, unemphasised(last)) else None
