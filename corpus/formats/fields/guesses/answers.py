"""Which columns are the options, and which is the answer: the one whose values name an option, or fill the gap."""

import re
from typing import Any

from corpus.formats.errors import FormatError
from corpus.formats.fields import names
from corpus.formats.fields.cells import as_list, as_text
from corpus.formats.fields.guesses.sample import MOST, OWN_NAME, Sample, is_link, is_list_of_objects, share, suggests
from corpus.formats.fields.keys import Key, is_cited, names_an_option
from corpus.formats.fields.options import Options, flags_in, of_texts, options_in, ticked
from corpus.formats.fields.roles import simplified, usual_role
from corpus.formats.gaps import count_blanks, count_gaps, gap_at, has_blank, has_gap, is_question, words_in_blanks

_COUNTED = re.compile(r"(.*?)(?:\d|[a-hабвгд]|one|two|three|four|five)")
# Prose has commas too, so only these signs make a text a list of its own accord.
_PLAINLY_A_LIST = re.compile(r"[|;\n]|^\W?\w[.)] |^\w+:")
_FLAG = re.compile("true|false|yes|no|[01]", re.IGNORECASE)
_NAMES_THE_OPTIONS = "answer, because it names the options"
_MOST_OPTION_COLUMNS = 8
# In fewer rows, lists of accepted answers may be of one length by chance.
_ROWS_TO_TELL_OPTIONS = 6


def is_native(sample: Sample) -> bool:
    """Apps use `text` and `answers` too, but for options: as objects, or with a key beside them."""
    if sample.roles.get("text") != "text" or sample.roles.get("answers") != "answers":
        return False
    if sample.share("answers", lambda value: is_list_of_objects(value) or _options(value).right):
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
    if sample.of("options") or _find_marked_options(sample):
        return
    for run in [*([name] for name in option_lists(sample)), *_option_runs(sample)]:
        key = None if sample.fixed.intersection(run) else _key_for(sample, run)
        # A list of words whose answer is a list of them is to be put in order.
        if key and not (suggests(run[0], "tokens") and sample.share(key, lambda value: isinstance(value, list))):
            sample.replace(key, "answers", _NAMES_THE_OPTIONS)
            sample.roles |= dict.fromkeys(run, "options")
            return
    for name in sample.free("options")[:1]:
        if sample.share(name, lambda value: len(_options(value).texts) > 1) >= MOST:
            sample.take(name, "options")


def find_answer(sample: Sample) -> None:
    options, named = sample.of("options"), sample.of("answers")
    if sample.guess.key_has_options or sample.guess.first_is_right or _find_flags(sample):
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
    elif len(named) == 1 and not options and _lists_options(sample, named[0]):
        # Unless each row plainly asks for one thing, the person must say what the list is.
        asks = sample.text_share(sample.first("text"), lambda text: count_blanks(text) or is_question(text)) > 0.5
        sample.guess.first_is_right = asks and len(sample.rows) >= _ROWS_TO_TELL_OPTIONS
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
            _find_right_first(sample)


def holds_its_answers(sample: Sample) -> bool:
    """In the text itself, or as a mark on one of the options."""
    columns = sample.of("options")
    offered = ([row.get(name) for name in columns] if len(columns) > 1 else row.get(columns[0]) for row in sample.rows)
    is_marked = bool(columns) and share(offered, lambda value: ticked(_options(value)).right) > 0.5
    return (
        is_marked or sample.text_share(sample.first("text"), lambda text: has_gap(text) and not has_blank(text)) > 0.5
    )


def option_lists(sample: Sample) -> list[str]:
    """Columns whose cells each hold several values. The likeliest first."""
    listed = [*sample.of("answers")[:1], *sample.of("alternatives"), *sample.free()]
    # `alternatives` may be options, but what is `accepted` never is.
    listed = [name for name in listed if suggests(name, "options") or not suggests(name, "alternatives")]
    listed = [name for name in listed if sample.share(name, lambda value: len(_options(value).texts) > 1) >= MOST]
    return sorted(listed, key=lambda name: not suggests(name, "options"))


def _lists_options(sample: Sample, header: str) -> bool:
    """Three or more for one gap, and as many in every row. Accepted answers would vary in number."""
    counts = {len(value) if isinstance(value, list) else 0 for value in sample.values(header)}
    is_single = not sample.text_share(sample.first("text"), lambda text: count_gaps(text) > 1)
    is_alone = not sample.of("distractors") and not sample.free("tokens")
    is_even = len(sample.rows) > 1 and len(counts) == 1 and min(counts) > 2
    return is_even and is_single and is_alone and simplified(header) in names.ANY_ANSWERS


def _find_right_first(sample: Sample) -> None:
    """Options without a key have the right one first if that is the one that the explanations speak of."""
    listed = sample.of("options") or option_lists(sample)[:1]
    if len(listed) != 1 or listed[0] in sample.fixed or suggests(listed[0], "tokens"):
        return
    remarks = [name for name in sample.of("explanations", "extra") if name != listed[0]]
    keys = [
        Key("", _options(row.get(listed[0])), " ".join(str(row.get(name, "")) for name in remarks))
        for row in sample.rows
    ]
    first, *others = (sum(is_cited(key._replace(answer=str(n)), 0) for key in keys) for n in range(3))
    if first >= max(_ROWS_TO_TELL_OPTIONS, len(keys) / 2, 3 * max(others)):
        sample.take(listed[0], "options")
        sample.guess.notes.append(f"In “{listed[0]}” the correct option comes first, as the explanations show.")
        sample.guess.first_is_right = True


def _find_flags(sample: Sample) -> bool:
    """A flag for each option: in columns such as `answer_a_correct`, or in one list."""
    named = [name for name in sample.of("answers") + sample.free("answers") if re.search("corr|right", name.lower())]
    columns = [name for name in named if sample.values(name) and sample.text_share(name, _FLAG.fullmatch) == 1]
    lists = [name for name in named if sample.share(name, _is_list_of_flags) == 1]
    flags = columns if len(columns) > 1 else lists[:1]
    options = sample.of("options") or [name for name in sample.of("answers") if name not in named]
    is_allowed = sample.fixed.intersection(sample.of("answers")) <= set(flags)
    if flags and options and is_allowed and len(flags) in (1, len(options)):
        sample.roles |= dict.fromkeys(sample.of("answers"), "extra") | dict.fromkeys(options, "options")
        sample.roles |= dict.fromkeys(flags, "answers")
        sample.guess.key_is_flags = True
    return sample.guess.key_is_flags


def _is_list_of_flags(value: Any) -> bool:
    """Not of ones and zeros, which may be the options' numbers."""
    return bool(flags_in([value])) and bool(re.search("true|false", str(value).lower()))


def _is_remark(value: Any) -> bool:
    return isinstance(value, str) and " " in value and value.endswith((".", "!")) and not _PLAINLY_A_LIST.search(value)


def _find_marked_options(sample: Sample) -> bool:
    for name in [*sample.of("answers")[:1], *sample.free()]:
        offered = (ticked(_options(value)) for value in sample.values(name))
        if share(offered, lambda found: 0 < len(found.right) < len(found.texts)) >= MOST:
            sample.guess.key_has_options = sample.roles[name] == "answers"
            sample.take(name, "answers" if sample.guess.key_has_options else "options")
            return True
    return False


def _option_runs(sample: Sample) -> list[list[str]]:
    """Columns that are counted, such as `opt1` and `opt2`; then any that stand side by side after the text."""
    free = {*sample.free(), *sample.of("answers")}
    free -= {name for name in free if sample.share(name, lambda value: isinstance(value, list | dict))}
    series: dict[str, list[str]] = {}
    for name in sample.roles if sample.has_names else ():
        if name in free and (counted := _COUNTED.fullmatch(simplified(name))):
            series.setdefault(counted[1], []).append(name)
    after = [name for name in sample.after(sample.first("text")) if name in free][: _MOST_OPTION_COLUMNS + 1]
    adjacent = [after[start:end] for start in (0, 1) for end in range(len(after), start + 1, -1)]
    return [run for run in series.values() if len(run) > 1] + [run for run in adjacent if are_alike(sample, run)]


def are_alike(sample: Sample, run: list[str]) -> bool:
    """Options are about as long as each other and differ within a row. A column of marks after them is their key."""
    lengths = [sample.length(name) for name in run]
    marks = [sample.text_share(name, lambda text: len(text) == 1 or text.lower() in ("true", "false")) for name in run]
    cells = ([str(row[name]) for name in run if name in row] for row in sample.rows)
    is_even = max(lengths) < 2.5 * min(lengths) + 6 and not marks[0] < 1 == max(marks)
    return is_even and share(cells, lambda own: len(set(own)) == len(own)) > 0.5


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
    needs_text = len(run) == 2 and sample.has_names and not is_named and not _COUNTED.fullmatch(simplified(run[0]))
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
    if len(run) == 1 and (usual_role(run[0]) == "answers" or suggests(run[0], "tokens")):
        return None
    fitting = [name for name in others if _fit(sample, name, run) >= 0.95]
    fitting = [name for name in fitting if len(set(map(str, sample.values(name)))) > 1] or fitting
    fitting = [name for name in fitting if name in sample.after(sample.first("text"))] or fitting
    return fitting[0] if len(fitting) == 1 else None


def _lists_accepted(sample: Sample, listed: str, key: str) -> bool:
    """`answers` beside `answer` may list all that is accepted. The answer is then always the first of them."""
    may_be = usual_role(listed) in ("answers", "alternatives") and not re.search("corr|right", simplified(key))
    return may_be and all(_options(row.get(listed)).texts[:1] == [row[key]] for row in sample.rows if key in row)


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
    elif not sample.of("options") and (has_blanks or sample.share(text, is_question) > 0.4):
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


def _options(value: Any) -> Options:
    is_listed = isinstance(value, list | dict) or (isinstance(value, str) and _PLAINLY_A_LIST.search(value))
    if is_list_of_objects(value) and any(usual_role(name) == "options" for name in _lists_in(value)):
        return Options([])  # Each has options of its own.
    try:
        return options_in(value) if is_listed else Options([])
    except FormatError:
        return Options([])


def _lists_in(entries: list[dict[str, Any]]) -> list[str]:
    return [name for entry in entries[:1] for name, value in entry.items() if isinstance(value, list | dict)]


def _is_flag(value: Any) -> bool:
    return isinstance(value, bool)
