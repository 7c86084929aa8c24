"""Putting a row's answers into the gaps of its text."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from corpus.content import GAP, Gap, with_gaps
from corpus.formats.errors import FormatError
from corpus.formats.fields.answers import Cells, build_gaps
from corpus.formats.fields.cells import as_text
from corpus.formats.fields.guesses import Guess
from corpus.formats.fields.keys import KeyStyle
from corpus.formats.fields.options import split_labelled
from corpus.formats.gaps import (
    CLOZE,
    check_unambiguous,
    choices_in,
    count_blanks,
    find_inline,
    gap_at,
    place,
    place_one,
    word_in,
    words_in_blanks,
)

Placed = tuple[str, tuple[Gap, ...]]

_FIRST_LETTERS = re.compile(r"(?<!\S)([A-Za-zÀ-ÿ]{1,3})__+(?!\w)")
_BRACKETED_BLANK = re.compile(r"[(（]\s?[_＿]{2,}\s?[)）]")
_SPACED_SLASH = re.compile(r"(?<=\D) / (?=\D)")
BEFORE_A_REMARK = re.compile(r"(?<=\D) [–—] (?=\D)")


def with_answers(text: str, accepted: list[list[str]], cells: Cells, style: KeyStyle, guess: Guess) -> Placed:
    text = text if guess.is_native else _BRACKETED_BLANK.sub(GAP, text)
    if not guess.is_native and (found := choices_in(text, ["".join(own[:1]) for own in accepted])):
        text = found[0]
        cells.setdefault("options", [found[1]])
    if not (guess.is_native or "options" in cells or "distractors" in cells) and len(accepted) == 1 and accepted[0]:
        stem, options = split_labelled(text)
        if stem and options and len(accepted[0][0]) == 1:
            text, cells["options"], style = stem, [options], KeyStyle.LETTER
        elif words := words_in_blanks(text, accepted[0][0]):
            accepted = [[word] for word in words]
        elif count_blanks(text) == 1:
            accepted = [_for_one_blank(text, accepted[0], cells)]
    gaps = build_gaps(accepted, cells, style, may_need_all=guess.is_native or GAP not in text)
    if guess.answer_is_in_text and len(gaps) == 1 and (cut := gap_at(text, gaps[0].answer)):
        return cut[0], (replace(gaps[0], answer=cut[1]),)
    return place_one(text, gaps[0]) if len(gaps) == 1 and gaps[0].distractors else place(text, gaps)


def _for_one_blank(text: str, written: list[str], cells: Cells) -> list[str]:
    """A remark after a dash becomes the explanation. The key to `b___` may give the whole word."""
    if len(written) == 1 and "explanations" not in cells and len(parts := BEFORE_A_REMARK.split(written[0], 1)) > 1:
        written, cells["explanations"] = parts[:1], parts[1:]
    answers = [own for answer in written for own in _SPACED_SLASH.split(answer)]
    given = _FIRST_LETTERS.search(text)
    is_repeated = given and all(answer.startswith(given[1]) and answer != given[1] for answer in answers)
    return [answer.removeprefix(given[1]) for answer in answers] if given and is_repeated else answers


def without_answers(text: str, cells: Cells, expects_answers: bool) -> Placed:
    """The text must hold them itself. Beside a blank and an empty answer cell, brackets are a hint."""
    if CLOZE.search(text) and ("<" in text or "&" in text):
        from corpus.formats.markup import maybe_html, plain

        text = plain(maybe_html(text))  # Tables made for Anki hold HTML.
    if not (GAP in text and expects_answers and not CLOZE.search(text)) and (inline := find_inline(text)):
        cells["answers"] = [[gap.answer for gap in inline[1]]]
        found = build_gaps([[gap.answer, *gap.alternatives] for gap in inline[1]], cells, KeyStyle.APART)
        check_unambiguous(() if CLOZE.search(text) else found)
        return inline[0], tuple(replace(a, hint=a.hint or b.hint) for a, b in zip(found, inline[1], strict=True))
    if "options" in cells and not expects_answers:
        raise FormatError("No option is marked as correct.")
    if count_blanks(text):
        raise FormatError("The text has a gap, but no answer. Write - where the answer is nothing.")
    raise FormatError("The text has no gap and no answer.")


def numbered(text: str, names: Sequence[str]) -> str:
    """Gaps such as `{verb}`, whose answers are given by name, become `[1]`, `[2]`."""
    if not any(name.isdecimal() for name in names) and all(name in text for name in names):
        for number, name in enumerate(names, 1):
            text = re.sub(rf"[{{\[]{{1,2}}{re.escape(name)}[}}\]]{{1,2}}", f"[{number}]", text)
    return text


def cut_out(text: str, gaps: Sequence[Gap], starts: Sequence[Any]) -> str:
    """A whole text with a gap in place of each answer: where its entry says that it starts, else at its next use."""
    pieces, end = [], 0
    for gap, start in zip(gaps, starts, strict=True):
        if not (isinstance(start, int) and start >= end and text.startswith(gap.answer, start)):
            found = gap.answer and word_in(text, gap.answer, end)
            if not found:
                return text
            start = found.start()
        pieces.append(text[end:start])
        end = start + len(gap.answer)
    return with_gaps([*pieces, text[end:]])


def from_pieces(parts: list[Any]) -> str:
    """An empty piece among the others is a gap, and without one the gaps stand between the pieces."""
    pieces = [GAP if part is None else part if isinstance(part, str) else as_text(part) for part in parts]
    has_spaces = any(piece != piece.strip() and piece.strip() for piece in pieces)
    if "" in (pieces[1:-1] if has_spaces else pieces) or any(map(count_blanks, pieces)):
        pieces = [piece or GAP for piece in pieces]
    else:
        pieces = [own for piece in pieces for own in (GAP, piece)][1:]
    return " ".join(re.sub(r" ([.,!?;:])", r"\1", ("" if has_spaces else " ").join(pieces)).split())
