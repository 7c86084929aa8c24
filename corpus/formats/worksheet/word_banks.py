"""Words to choose from that stand under one task, but serve the tasks before or after it."""

from functools import partial
from itertools import takewhile

from corpus.formats.fields.cells import as_list
from corpus.formats.fields.keys import names_an_option
from corpus.formats.fields.options import Options, of_texts
from corpus.formats.worksheet.lines import unemphasised
from corpus.formats.worksheet.tasks import Task

_TASKS_IN_REACH = 30


def settle_word_banks(tasks: list[Task]) -> None:
    """Such words are no task's wrong options. Only a task whose key is a letter needs them."""
    answered = [task for task in tasks if task.asks and "answers" in task.fields]
    offers = [_offer(task) for task in answered]
    for place, (task, offer) in enumerate(zip(answered, offers, strict=True)):
        before = range(place - 1, max(-1, place - _TASKS_IN_REACH), -1)
        after = range(place + 1, min(len(answered), place + _TASKS_IN_REACH))
        bank = of_texts(offer)
        for side in (after, before) if offer else ():
            run = [answered[other] for other in takewhile(lambda other: not offers[other], side)]
            served = list(takewhile(partial(_draws_on, bank), run))
            # One neighbour's answer may be among a task's own options by chance.
            if len({answer for other in served for answer in _answers(other)}) > bool(task.options):
                task.fields.pop("options", None)
                for other in (task, *served):
                    is_lettered = _draws_on(bank, other) and all(len(own) < 3 for own in _answers(other))
                    other.options = offer if is_lettered and not set(_answers(other)) <= set(bank.texts) else []
                break


def _offer(task: Task) -> list[str]:
    return task.options or as_list(unemphasised(task.fields.get("options", "")))


def _answers(task: Task) -> list[str]:
    return as_list(unemphasised(task.fields["answers"]))


def _draws_on(bank: Options, task: Task) -> bool:
    return all(names_an_option(answer, bank) for answer in _answers(task))
