"""Which columns could be options, and how they may tell the right one without a key."""

import re
from typing import Any

from corpus.formats.errors import FormatError
from corpus.formats.fields import names
from corpus.formats.fields.guesses.sample import MOST, Sample, is_list_of_objects, share, suggests
from corpus.formats.fields.keys import Key, is_cited
from corpus.formats.fields.options import Options, flags_in, options_in, ticked
from corpus.formats.fields.roles import simplified, usual_role
from corpus.formats.gaps import count_gaps

COUNTED = re.compile(r"(.*?)(?:\d|[a-hабвгд]|one|two|three|four|five)")
# Prose has commas too, so only these signs make a text a list of its own accord.
PLAINLY_A_LIST = re.compile(r"[|;\n]|^\W?\w[.)] |^\w+:")
_FLAG = re.compile("true|false|yes|no|[01]", re.IGNORECASE)
_MOST_OPTION_COLUMNS = 8
# In fewer rows, lists of accepted answers may be of one length by chance.
ROWS_TO_TELL_OPTIONS = 6


def option_lists(sample: Sample) -> list[str]:
    """Columns whose cells each hold several values. The likeliest first."""
    listed = [*sample.of("answers")[:1], *sample.of("alternatives"), *sample.free()]
    # `alternatives` may be options, but what is `accepted` never is.
    listed = [name for name in listed if suggests(name, "options") or not suggests(name, "alternatives")]
    listed = [
        name for name in listed if sample.share(name, lambda value: len(options_of_cell(value).texts) > 1) >= MOST
    ]
    return sorted(listed, key=lambda name: not suggests(name, "options"))


def lists_options(sample: Sample, header: str) -> bool:
    """Three or more for one gap, and as many in every row. Accepted answers would vary in number."""
    counts = {len(value) if isinstance(value, list) else 0 for value in sample.values(header)}
    is_single = not sample.text_share(sample.first("text"), lambda text: count_gaps(text) > 1)
    is_alone = not sample.of("distractors") and not sample.free("tokens")
    is_even = len(sample.rows) > 1 and len(counts) == 1 and min(counts) > 2
    return is_even and is_single and is_alone and simplified(header) in names.ANY_ANSWERS


def find_right_first(sample: Sample) -> None:
    """Options without a key have the right one first if that is the one that the explanations speak of."""
    listed = sample.of("options") or option_lists(sample)[:1]
    if len(listed) != 1 or listed[0] in sample.fixed or suggests(listed[0], "tokens"):
        return
    remarks = [name for name in sample.of("explanations", "extra") if name != listed[0]]
    keys = [
        Key("", options_of_cell(row.get(listed[0])), " ".join(str(row.get(name, "")) for name in remarks))
        for row in sample.rows
    ]
    first, *others = (sum(is_cited(key._replace(answer=str(n)), 0) for key in keys) for n in range(3))
    if first >= max(ROWS_TO_TELL_OPTIONS, len(keys) / 2, 3 * max(others)):
        sample.take(listed[0], "options")
        sample.guess.notes.append(f"In “{listed[0]}” the correct option comes first, as the explanations show.")
        sample.guess.first_is_right = True


def find_flags(sample: Sample) -> bool:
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


def find_marked_options(sample: Sample) -> bool:
    for name in [*sample.of("answers")[:1], *sample.free()]:
        offered = (ticked(options_of_cell(value)) for value in sample.values(name))
        if share(offered, lambda found: 0 < len(found.right) < len(found.texts)) >= MOST:
            sample.guess.key_has_options = sample.roles[name] == "answers"
            sample.take(name, "answers" if sample.guess.key_has_options else "options")
            return True
    return False


def option_runs(sample: Sample) -> list[list[str]]:
    """Columns that are counted, such as `opt1` and `opt2`; then any that stand side by side after the text."""
    free = {*sample.free(), *sample.of("answers")}
    free -= {name for name in free if sample.share(name, lambda value: isinstance(value, list | dict))}
    series: dict[str, list[str]] = {}
    for name in sample.roles if sample.has_names else ():
        if name in free and (counted := COUNTED.fullmatch(simplified(name))):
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


def options_of_cell(value: Any) -> Options:
    is_listed = isinstance(value, list | dict) or (isinstance(value, str) and PLAINLY_A_LIST.search(value))
    if is_list_of_objects(value) and any(usual_role(name) == "options" for name in _lists_in(value)):
        return Options([])  # Each has options of its own.
    try:
        return options_in(value) if is_listed else Options([])
    except FormatError:
        return Options([])


def _lists_in(entries: list[dict[str, Any]]) -> list[str]:
    return [name for entry in entries[:1] for name, value in entry.items() if isinstance(value, list | dict)]
