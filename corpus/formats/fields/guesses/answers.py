"""Which columns are the options, and which is the answer: the one whose values name an option, or fill the gap."""

import re
from typing import Any

from corpus.formats.fields import names
from corpus.formats.fields.cells import as_list, as_text
from corpus.formats.fields.guesses.options import (
    COUNTED,
    PLAINLY_A_LIST,
    ROWS_TO_TELL_OPTIONS,
    find_flags,
    find_marked_options,
    find_right_first,
    lists_options,
    option_lists,
    option_runs,
    options_of_cell,
)
from corpus.formats.fields.guesses.sample import (
    GROUP_NAME,
    MOST,
    OWN_NAME,
    Sample,
    is_link,
    is_list_of_objects,
    share,
    suggests,
)
from corpus.formats.fields.keys import names_an_option
from corpus.formats.fields.options import of_texts, options_in, ticked
from corpus.formats.fields.roles import simplified, usual_role
from corpus.formats.gaps import count_blanks, count_gaps, gap_at, has_blank, has_gap, is_question, words_in_blanks

_NAMES_THE_OPTIONS = "answer, because it names the options"


def is_native(sample: Sample) -> bool:
    """Apps use `text` and `answers` too, but for options: as objects, or with a key beside them."""
    if sample.roles.get("text") != "text" or sample.roles.get("answers") != "answers":
        return False
    if sample.share("answers", lambda value: is_list_of_objects(value) or options_of_cell(value).right):
        return False
    keys = [name for name in _possible_keys(sample) if name != "answers" and _fit(sample, name, ["answers"]) >= MOST]
    return not keys or sample.text_share("text", lambda text: count_blanks(text) > 1) >= MOST


def find_options(sample: Sample) -> None:
    for name in sample.free("distractors") if not sample.of("distractors") else ():
        is_worded = sample.share(name, lambda value: not isinstance(value, bool | dict)) >= MOST
        if is_worded and not simplified(name).endswith("ids"):
            sample.take(name, "distractors")
    for name in sample.of("options"):
        # After `a` to `d`, an `e` may be the explanation.
        if name == "e" and name not in sample.fixed and not _is_like(sample, name, "a"):
            sample.take(name, "extra")
    for name in sample.of("distractors") if sample.of("options") else ():
        # Beside the options, `incorrect` is what the app says to a wrong answer.
        if name not in sample.fixed and sample.share(name, _is_remark) >= MOST:
            sample.take(name, "extra")
    if sample.of("options") or find_marked_options(sample):
        return
    for run in [*([name] for name in option_lists(sample)), *option_runs(sample)]:
        key = None if sample.fixed.intersection(run) else _key_for(sample, run)
        # A list of words whose answer is a list of them is to be put in order.
        if key and not (suggests(run[0], "tokens") and sample.share(key, lambda value: isinstance(value, list))):
            sample.replace(key, "answers", _NAMES_THE_OPTIONS)
            sample.roles |= dict.fromkeys(run, "options")
            return
    for name in sample.free("options")[:1]:
        if sample.share(name, lambda value: len(options_of_cell(value).texts) > 1) >= MOST:
            sample.take(name, "options")


def find_answer(sample: Sample) -> None:
    options, named = sample.of("options"), sample.of("answers")
    if sample.guess.key_has_options or sample.guess.first_is_right or find_flags(sample):
        return
    if sample.fixed.intersection(named) or sample.share(sample.first("gaps"), is_list_of_objects) >= MOST:
        return
    if options and (key := _key_for(sample, options)):
        if key not in named:
            sample.replace(key, "answers", _NAMES_THE_OPTIONS)
    elif len(named) > 2 and not sample.text_share(sample.first("text"), lambda text: count_gaps(text) > 1):
        # So many answers in every row are options, whose key was not found.
        if len(sample.values(named[2])) == len(sample.rows) > 1:
            sample.roles |= dict.fromkeys(named, "options")
    elif len(named) == 1 and not options and lists_options(sample, named[0]):
        # Unless each row plainly asks for one thing, the person must say what the list is.
        asks = sample.text_share(sample.first("text"), lambda text: count_blanks(text) or is_question(text)) > 0.5
        sample.guess.first_is_right = asks and len(sample.rows) >= ROWS_TO_TELL_OPTIONS
        sample.take(named[0], "options", "options, with the correct one first" * sample.guess.first_is_right)
    elif named and sample.share(named[0], _is_flag) == 1:
        # Beside `answer`, a flag such as `correct` is about some learner's attempt.
        for name in [name for name in sample.free() if usual_role(name) == "answers"][:1]:
            if not sample.share(name, _is_flag):
                sample.replace(name, "answers")
    elif not named and not sample.of("gaps") and not holds_its_answers(sample):
        _find_unnamed_answer(sample)
        accepted = [
            name for name in sample.of("alternatives") + sample.free("alternatives") if name not in sample.fixed
        ]
        if accepted and not sample.of("answers"):
            sample.take(accepted[0], "answers", "answer")
        elif not sample.of("answers"):
            find_right_first(sample)


def holds_its_answers(sample: Sample) -> bool:
    """In the text itself, or as a mark on one of the options."""
    columns = sample.of("options")
    offered = ([row.get(name) for name in columns] if len(columns) > 1 else row.get(columns[0]) for row in sample.rows)
    is_marked = bool(columns) and share(offered, lambda value: ticked(options_of_cell(value)).right) > 0.5
    return (
        is_marked or sample.text_share(sample.first("text"), lambda text: has_gap(text) and not has_blank(text)) > 0.5
    )


def _is_remark(value: Any) -> bool:
    return isinstance(value, str) and " " in value and value.endswith((".", "!")) and not PLAINLY_A_LIST.search(value)


def _is_like(sample: Sample, header: str, other: str) -> bool:
    has_its_types = set(map(type, sample.values(header))) <= set(map(type, sample.values(other)))
    return has_its_types and sample.length(header) < 2.5 * sample.length(other) + 6


def _possible_keys(sample: Sample) -> list[str]:
    """The likeliest first."""
    found = sample.of("answers") + sample.free("answers") + sample.carried(names.WORD)
    return list(dict.fromkeys(name for name in found if sample.values(name)))


def _key_for(sample: Sample, run: list[str]) -> str | None:
    if sample.fixed.intersection(sample.of("answers")):
        return next((name for name in sample.of("answers") if _fit(sample, name, run) >= MOST), None)
    is_named = any(suggests(name, "options") for name in run)
    # Any two columns would fit an answer such as `a` or `1`.
    needs_text = len(run) == 2 and sample.has_names and not is_named and not COUNTED.fullmatch(simplified(run[0]))
    for name in _possible_keys(sample):
        if (
            name not in run
            and _fit(sample, name, run, needs_text) >= MOST
            and not _lists_accepted(sample, run[0], name)
        ):
            return name
    if set(sample.of("answers")) - set(run):
        return None
    others = [name for name in sample.free() if name not in run and name != OWN_NAME]
    if by_text := [name for name in others if _fit(sample, name, run, by_text=True) >= 0.95]:
        return by_text[0]
    others = [name for name in others if name != GROUP_NAME]
    if len(run) == 1 and (usual_role(run[0]) == "answers" or suggests(run[0], "tokens")):
        return None
    fitting = [name for name in others if _fit(sample, name, run) >= 0.95]
    fitting = [name for name in fitting if len(set(map(str, sample.values(name)))) > 1] or fitting
    fitting = [name for name in fitting if name in sample.after(sample.first("text"))] or fitting
    return fitting[0] if len(fitting) == 1 else None


def _lists_accepted(sample: Sample, listed: str, key: str) -> bool:
    """`answers` beside `answer` may list all that is accepted. The answer is then always the first of them."""
    may_be = usual_role(listed) in ("answers", "alternatives") and not re.search("corr|right", simplified(key))
    return may_be and all(options_of_cell(row.get(listed)).texts[:1] == [row[key]] for row in sample.rows if key in row)


def _fit(sample: Sample, key: str, run: list[str], by_text: bool = False) -> float:
    """The share of rows in which the column `key` names one of these options."""

    def fits(row: dict[str, Any]) -> bool:
        options = options_in(row[run[0]]) if len(run) == 1 else of_texts([str(row.get(name, "")) for name in run])
        answers = as_list(row[key]) if isinstance(row[key], list) else [as_text(row[key])]
        named = (answer in options.texts if by_text else names_an_option(answer, options) for answer in answers)
        return len(options.texts) > 1 and all(named)

    return share([row for row in sample.rows if key in row and any(name in row for name in run)], fits)


def _find_unnamed_answer(sample: Sample) -> None:
    text = sample.first("text")
    has_blanks = sample.text_share(text, has_blank) > 0.3
    free = [name for name in sample.free() if sample.text_share(name, has_blank) < 0.3 and not suggests(name, "tokens")]
    # A name that repeats or has a number in it is no answer.
    own_names = sample.values(OWN_NAME)
    is_label = len(set(own_names)) < len(own_names) or any(re.search(r"[\d_]", name) for name in own_names)
    free = [name for name in free if name != GROUP_NAME and not (name == OWN_NAME and is_label)]
    lists = [name for name in free if sample.share(name, is_list_of_objects) > 0.5]
    free = [name for name in free if name not in lists and not sample.share(name, is_link)]
    is_a_gap = "start" in sample.roles or bool(sample.of("options") and not text)
    words = [name for name in free if name == OWN_NAME or names.WORD.search(simplified(name))]
    words = [name for name in words if has_blanks or is_a_gap or sample.pair_share(text, name, gap_at) >= MOST]
    # `c` and `k` are a case or a kind as often as a key.
    found = [name for name in free if suggests(name, "answers") and name not in ("c", "k")]
    if lists and not found and sample.text_share(text, count_gaps) > 0.5:
        sample.take(lists[0], "gaps")
    elif found:
        sample.take(found[0], "answers")
        sample.guess.type = "translation" if names.BACK.search(simplified(found[0])) else sample.guess.type
    elif found := [name for name in free if sample.pair_share(text, name, words_in_blanks) >= MOST] or words:
        sample.take(found[0], "answers", "answer")
    elif sample.text_share(GROUP_NAME, str.islower) >= MOST and len(set(sample.values(GROUP_NAME))) > 1:
        return  # It may be the answer as well as any column that is left, so the person must say.
    elif not sample.of("options", "alternatives") and (has_blanks or sample.share(text, is_question) > 0.4):
        free = [name for name in free if name != OWN_NAME and not _counts_rows(sample, name)]
        free = [name for name in free if not has_blanks or sample.length(name) < 0.6 * sample.length(text) + 2]
        # Without names the answer follows the text. With them, it must be the only column that is left.
        found = (
            free * (len(free) == 1) if sample.has_names else [name for name in sample.after(text)[:1] if name in free]
        )
        for name in found:
            sample.take(name, "answers", "answer")


def _counts_rows(sample: Sample, header: str) -> bool:
    numbers = [int(value[:9]) for value in map(str, sample.values(header)) if value.isdecimal()]
    return len(numbers) == len(sample.rows) > 2 and numbers == sorted(set(numbers))


def _is_flag(value: Any) -> bool:
    return isinstance(value, bool)
