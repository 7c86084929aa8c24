"""The gaps of a row, from its cells for answers, options and distractors."""

import re
from dataclasses import replace
from typing import Any

from corpus.content import GAP, Gap
from corpus.formats import limits
from corpus.formats.fields.cells import as_list, as_text, lists_per_gap, split_at_bars, split_in, unpacked
from corpus.formats.fields.keys import KeyStyle, resolve
from corpus.formats.fields.options import Options, is_flagged_pair, of_texts, options_in, ticked
from corpus.formats.gaps import UNDERSCORES, count_blanks, count_choices, count_gaps, count_inline, make_gap

# For each role that the row fills at all, the value in each of its columns.
Cells = dict[str, list[Any]]

_BARE_SLASH = re.compile(r"(?<=[^\d\s])/(?=[^\d\s])")
_BLANKS_IN_A_ROW = re.compile(r"_ +_")
_NO_OPTIONS = Options([])


def answer_cells(cells: Cells) -> list[Any]:
    return [unpacked(cell) for cell in cells.get("answers", ()) if cell is not None and cell != ""]


def accepted_answers(text: str, cells: Cells) -> list[list[str]]:
    """For each gap, the answer and its alternatives."""
    values = answer_cells(cells)
    if not values:
        listed = unpacked(cells["gaps"][0]) if "gaps" in cells else None
        if isinstance(listed, list | dict):
            return _from_list(listed, text)
        return [own.right for own in options_of(cells, 1, with_ticks=True) if own.right]
    if len(values) > 1:
        groups = list(map(split_at_bars, values))
        return groups if count_gaps(text) > 1 else [[answer for group in groups for answer in group]]
    if isinstance(values[0], list | dict):
        return _from_list(values[0], text)
    answer = as_text(values[0])
    if "|" in answer and answer.count("|") + 1 == text.count(GAP) == len(UNDERSCORES.findall(text)):
        return [[part.strip()] for part in answer.split("|")]  # As exported, even if a number stands between two gaps.
    if not answer.isalnum() and (count := _count(text, answer)) > 1 and answer not in shared_options(cells):
        return split_for_gaps(answer, count, text)
    return [split_at_bars(answer)] if answer else []


def split_for_gaps(answer: str, count: int, text: str) -> list[list[str]]:
    """One cell for several gaps. A bare slash parts alternatives wherever something else can part the gaps."""
    parts = split_in(answer, count, loosely=False)
    if not parts and _BARE_SLASH.search(answer):
        whole = [own.split() for own in _BARE_SLASH.split(answer)]
        if all(len(words) == count for words in whole):
            return [list(words) for words in zip(*whole, strict=True)]
        if len(answer.split()) == count and (_BLANKS_IN_A_ROW.search(text) or len(whole) != count):
            parts = answer.split()
    if parts := parts or split_in(answer, count):
        return [[own for piece in split_at_bars(part) for own in _BARE_SLASH.split(piece)] for part in parts]
    return [split_at_bars(answer)]


def build_gaps(accepted: list[list[str]], cells: Cells, style: KeyStyle, may_need_all: bool = False) -> list[Gap]:
    """With `may_need_all`, several answers among options must all be ticked."""
    count = len(accepted)
    limits.within(count, limits.MAX_GAPS, "gaps")
    wrong = _lists_of(cells, "distractors", count)
    if "options" in cells:
        has_key = "gaps" in cells or bool(answer_cells(cells))
        for number, options in enumerate(options_of(cells, count, with_ticks=not has_key)):
            if options.texts:
                is_combined = count > 1 and all(len(split_in(text, count) or ()) == count for text in options.texts)
                if is_combined and not set(accepted[number]) <= set(options.texts):
                    key = ["".join(own[:1]) for own in accepted]
                    wrong[number] = [text for text in options.texts if split_in(text, count) != key]
                    continue
                if has_key:
                    accepted[number] = [own for answer in accepted[number] for own in resolve(answer, options, style)]
                wrong[number] = wrong[number] + [option for option in options.texts if option]
    needs_all = may_need_all and count == 1 and len(set(accepted[0])) > 1 and bool(wrong[0])
    if "alternatives" in cells:
        accepted = [own + more for own, more in zip(accepted, _lists_of(cells, "alternatives", count), strict=True)]
    gaps = list(
        map(make_gap, accepted, wrong, _remarks(cells, "explanations", count), _remarks(cells, "gap_hints", count))
    )
    return [replace(gaps[0], all_required=True)] if needs_all else gaps


def options_of(cells: Cells, count: int, with_ticks: bool = False) -> list[Options]:
    """The options of each gap."""
    values = cells.get("options")
    if not values:
        return [_NO_OPTIONS] * count
    first = unpacked(values[0])
    if len(values) > 1 and all(isinstance(value, dict) or is_flagged_pair(value) for value in values):
        found = [options_in(values)] * count
    elif len(values) == 1 and (count == 1 or not isinstance(first, str)) and not _has_list_for_each(first):
        found = [options_in(first)] * count
    elif len(values) == 1:
        each = lists_per_gap(list(first.values()) if isinstance(first, dict) else first, count)
        found = [options_in(own[0] if len(own) == 1 else own) for own in each]
    else:
        found = list(map(of_texts, _in_columns(values, count) or [list(map(as_text, values))] * count))
    return list(map(ticked, found)) if with_ticks else found


def shared_options(cells: Cells) -> list[str]:
    """Empty if each gap has its own."""
    first = unpacked(cells.get("options", [None])[0])
    return [] if _has_list_for_each(first) and len(first) > 1 else options_of(cells, 1)[0].texts


def _count(text: str, key: str) -> int:
    return count_blanks(text) or count_choices(text, key) or count_inline(text)


def _has_list_for_each(value: Any) -> bool:
    if isinstance(value, dict) and "text" in value:
        return False
    entries = list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []
    return bool(entries) and isinstance(entries[0], list) and bool not in map(type, entries[0])


def _from_list(value: list[Any] | dict[str, Any], text: str) -> list[list[str]]:
    items = value.values() if isinstance(value, dict) else value
    groups = [as_list(item) if isinstance(item, list) else [as_text(item)] * (item is not None) for item in items]
    count = text.count(GAP)
    if count == len(groups) and text.count("_") == count * len(GAP):
        return groups
    count = _count(text, str(groups))
    if len(groups) == count or not groups:
        return groups
    if count <= 1:
        return [[answer for group in groups for answer in group]]
    # Each entry may be one way to fill all the gaps.
    ways = [group if len(group) == count else split_in(group[0], count) if group else None for group in groups]
    return [list(own) for own in zip(*filter(None, ways), strict=True)] if all(ways) else groups


def _lists_of(cells: Cells, role: str, count: int) -> list[list[str]]:
    """A list for each gap. Several columns hold one value each, or else one list for each gap."""
    values = cells.get(role)
    if not values:
        return [[]] * count
    if len(values) == 1:
        return lists_per_gap(values[0], count)
    items = (item for cell in values for item in (cell if isinstance(cell, list) else [cell]))
    return _in_columns(values, count) or [list(filter(None, map(as_text, items)))] * count


def _in_columns(values: list[Any], count: int) -> list[list[str]]:
    """The lists, if each column holds the list of one gap."""
    are_lists = any(isinstance(cell, list) or (count > 1 and len(as_list(cell)) > 1) for cell in values)
    fits = are_lists and len(values) >= count and not any(values[count:])
    return [as_list(cell) for cell in values[:count]] if fits else []


def _remarks(cells: Cells, role: str, count: int) -> list[str]:
    """One for each gap. A single remark goes with the first."""
    if role not in cells:
        return [""] * count
    values = map(unpacked, cells[role])
    remarks = [as_text(item) for value in values for item in (value if isinstance(value, list) else [value])]
    if len(remarks) > count:
        remarks[count - 1 :] = ["\n".join(filter(None, remarks[count - 1 :]))]
    return remarks + [""] * (count - len(remarks))
