"""The gaps of a row, from its cells for answers, options and distractors."""

from typing import Any

from corpus.content import GAP, Gap
from corpus.formats import limits
from corpus.formats.fields.cells import as_list, as_text, lists_per_gap, split_at_bars, split_in, unpacked
from corpus.formats.fields.keys import KeyStyle, resolve, unlabelled
from corpus.formats.fields.roles import simplified
from corpus.formats.gaps import UNDERSCORES, count_blanks, count_inline, make_gap

# For each role that the row fills at all, the value in each of its columns.
Cells = dict[str, list[Any]]

_LABELS = ("text", "option", "answer", "value", "label")
_FLAGS = ("correct", "iscorrect", "right")


def accepted_answers(text: str, cells: Cells) -> list[list[str]]:
    """For each gap, the answer and its alternatives."""
    values = [unpacked(cell) for cell in cells.get("answers", ()) if cell is not None and cell != ""]
    if len(values) > 1:
        groups = list(map(split_at_bars, values))
        return groups if _gap_count(text) > 1 else [[answer for group in groups for answer in group]]
    value = values[0] if values else unpacked((cells.get("gaps") or cells.get("options") or [None])[0])
    if flagged := flagged_options(value):
        return [[option for option, is_correct in flagged if is_correct]]
    if not values and not ("gaps" in cells and isinstance(value, list | dict)):
        return []
    if isinstance(value, list | dict):
        items = value.values() if isinstance(value, dict) else value
        groups = [as_list(item) if isinstance(item, list) else [as_text(item)] * (item is not None) for item in items]
        is_one_choice = len(groups) > 1 and ("options" in cells or "distractors" in cells) and not _gap_count(text)
        return [[answer for group in groups for answer in group]] if is_one_choice else groups
    answer = as_text(value)
    if "|" in answer and answer.count("|") + 1 == text.count(GAP) == len(UNDERSCORES.findall(text)):
        return [[part.strip()] for part in answer.split("|")]  # As exported, even if a number stands between two gaps.
    if not answer.isalnum() and (count := _gap_count(text)) > 1 and not _is_an_option(answer, cells):
        return list(map(split_at_bars, split_in(answer, count) or [answer]))
    return [split_at_bars(answer)] if answer else []


def build_gaps(accepted: list[list[str]], cells: Cells, style: KeyStyle) -> list[Gap]:
    count = len(accepted)
    limits.within(count, limits.MAX_GAPS, "gaps")
    wrong = lists_of(cells, "distractors", count)
    if flagged := flagged_options(unpacked((cells.get("options") or cells.get("answers") or [None])[0])):
        wrong = [[option for option, _ in flagged]] * count
    elif "options" in cells:
        for number, options in enumerate(lists_of(cells, "options", count)):
            if options:
                accepted[number] = [named for answer in accepted[number] for named in resolve(answer, options, style)]
                wrong[number] = wrong[number] + [option for option in unlabelled(options) if option]
    if "alternatives" in cells:
        accepted = [own + more for own, more in zip(accepted, lists_of(cells, "alternatives", count), strict=True)]
    return list(
        map(make_gap, accepted, wrong, _remarks(cells, "explanations", count), _remarks(cells, "gap_hints", count))
    )


def spread(gaps: list[Gap], text: str) -> list[Gap]:
    """One choice for several blanks, such as `went / saw`, becomes a gap for each."""
    if len(gaps) > 1 or not gaps[0].distractors or text.count(GAP) < 2 or (count := count_blanks(text)) < 2:
        return gaps
    answers, *wrong = (split_in(option, count) or [] for option in (gaps[0].answer, *gaps[0].distractors))
    if not (answers and all(wrong)):
        return gaps
    explanations = [gaps[0].explanation] + [""] * (count - 1)
    return [make_gap([answers[n]], [parts[n] for parts in wrong], explanations[n]) for n in range(count)]


def lists_of(cells: Cells, role: str, count: int) -> list[list[str]]:
    """A list for each gap. Several columns hold one value each, or else one list for each gap."""
    values = cells.get(role)
    if not values:
        return [[]] * count
    if len(values) == 1:
        lists = lists_per_gap(values[0], count)
        # One option is no choice, so there a bare slash separates too.
        return [as_list(own[0].split("/")) if role == "options" and len(own) == 1 else own for own in lists]
    are_lists = any(isinstance(cell, list) or (count > 1 and len(as_list(cell)) > 1) for cell in values)
    if are_lists and len(values) >= count and not any(values[count:]):
        return [as_list(cell) for cell in values[:count]]
    if role == "options":
        return [list(map(as_text, values))] * count
    items = (item for cell in values for item in (cell if isinstance(cell, list) else [cell]))
    return [list(filter(None, map(as_text, items)))] * count


def flagged_options(value: Any) -> list[tuple[str, bool]]:
    """Options written as `{"text": "dem", "correct": true}`."""
    if not (isinstance(value, list) and value and isinstance(value[0], dict)):
        return []
    flagged = []
    for entry in value:
        fields = {simplified(str(key)): item for key, item in entry.items()} if isinstance(entry, dict) else {}
        labels = [fields[name] for name in _LABELS if name in fields]
        if not labels:
            return []
        flagged.append((as_text(labels[0]), any(fields.get(name) is True for name in _FLAGS)))
    return flagged if any(is_correct for _, is_correct in flagged) else []


def _is_an_option(answer: str, cells: Cells) -> bool:
    options = unpacked(cells["options"][0]) if len(cells.get("options", ())) == 1 else cells.get("options", [])
    return answer in (options if isinstance(options, list) else as_list(options))


def _gap_count(text: str) -> int:
    return count_blanks(text) or count_inline(text)


def _remarks(cells: Cells, role: str, count: int) -> list[str]:
    """One for each gap. A single remark goes with the first."""
    if role not in cells:
        return [""] * count
    values = map(unpacked, cells[role])
    remarks = [as_text(item) for value in values for item in (value if isinstance(value, list) else [value])]
    if len(remarks) > count:
        remarks[count - 1 :] = ["\n".join(filter(None, remarks[count - 1 :]))]
    return remarks + [""] * (count - len(remarks))
