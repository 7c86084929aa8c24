"""An answer that names one of the options: by its text, its letter, its number or its id."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from corpus.content import normalise
from corpus.formats.errors import FormatError
from corpus.formats.fields.names import USUAL_NAMES
from corpus.formats.fields.options import ALPHABETS, Options, position_of
from corpus.formats.gaps import gap_at

_WORD_BEFORE = "|".join(f"opt ans réponse opción {USUAL_NAMES['answers']} {USUAL_NAMES['options']}".split())
_KEY = re.compile(
    rf"(?:(?:{_WORD_BEFORE})[ _]|option|opt|choice|answer|ans|选项)?"
    rf"\(?([{''.join(ALPHABETS)}]|\d{{1,2}})(?:\.0|[.)])?",
    re.IGNORECASE,
)
_KEY_AND_TEXT = re.compile(r"\(?(\w)(?:[.):]| [-–—(])\s*(.+?)\)?", re.DOTALL)
_SEVERAL_KEYS = re.compile(r"[,;|、/&+]| and |(?<=\b\w) (?=\w\b)")
_LETTERS_IN_A_ROW = re.compile("A?B?C?D?E?F?G?H?")


class KeyStyle(Enum):
    TEXT = ""
    LETTER = "The answer column gives the letter of the correct option."
    FROM_ONE = "The answer column gives the number of the correct option, counted from 1."
    FROM_ZERO = "The answer column gives the number of the correct option, counted from 0."
    APART = "No answer is among its options, so the options were read as wrong ones."


class Key(NamedTuple):
    answer: str
    options: Options
    # What the row says besides, such as its explanation.
    remarks: str = ""


def key_style(keys: Sequence[Key], is_index: bool, from_zero: bool) -> tuple[KeyStyle, bool]:
    """Decided for the whole column: in one row, `a` or `2` may be an option's text as well as its position.

    With whether it is sure. `from_zero` decides where no key is 0, none names the last option, and no remark tells.
    """
    by_text = letters = numbers = zeros = lasts = 0
    for answer, options, _ in keys:
        by_text += bool(_by_text(answer, options))
        marks = _marks(answer)
        positions = {mark.isdecimal() for mark in marks if position_of(mark) < len(options.texts)}
        letters += positions == {False} or (answer in options.ids and positions != {True})
        numbers += positions == {True}
        zeros += "0" in marks
        lasts += str(len(options.texts)) in marks
    if by_text >= max(letters, numbers) and not (is_index and numbers):
        return KeyStyle.TEXT if by_text else KeyStyle.APART, True
    if letters > numbers:
        return KeyStyle.LETTER, True
    lead = zeros - lasts or sum(is_cited(key, 0) - is_cited(key, 1) for key in keys)
    return KeyStyle.FROM_ZERO if lead > 0 or (not lead and from_zero) else KeyStyle.FROM_ONE, bool(lead)


def is_cited(key: Key, first: int) -> bool:
    """Whether the row's remarks use the option that its key names, if options are counted from `first`."""
    position = int(key.answer) - first if key.answer.isdecimal() and len(key.answer) < 3 else -1
    text = key.options.texts[position] if 0 <= position < len(key.options.texts) else ""
    return bool(text and gap_at(key.remarks.replace("_", ""), text))


def names_an_option(answer: str, options: Options) -> bool:
    """In any style."""
    marks = _marks(answer)
    in_range = bool(marks) and all(position_of(mark) < len(options.texts) for mark in marks)
    return in_range or answer in options.ids or bool(_by_text(answer, options))


def resolve(answer: str, options: Options, style: KeyStyle) -> list[str]:
    """The options that an answer names. An option cell left empty keeps its letter."""
    same, texts = _by_text(answer, options), options.texts
    # A number among words is a key that went astray.
    is_apart = style is KeyStyle.APART and (not answer.isdecimal() or any(map(str.isdecimal, "".join(texts))))
    if is_apart or (same and style is KeyStyle.TEXT):
        return same or [answer]
    if answer.casefold() in (ids := [name.casefold() for name in options.ids]):
        return [texts[ids.index(answer.casefold())]]
    shift = style is KeyStyle.FROM_ZERO
    positions = [position_of(mark) + (shift and mark.isdecimal()) for mark in _marks(answer)]
    if positions and all(0 <= position < len(texts) and texts[position] for position in positions):
        return [texts[position] for position in positions]
    parts = [_by_text(part.strip(), options) for part in re.split("[,;]", answer)]
    if same or all(parts):
        return same or [part[0] for part in parts]
    raise FormatError(f"The answer “{answer[:60]}” is not one of the options, nor the letter or number of one.")


def _by_text(answer: str, options: Options) -> list[str]:
    if answer in options.texts:
        return [answer] if answer else []
    folded = [_folded(text) for text in options.texts]
    if answer and _folded(answer) in folded:
        return [options.texts[folded.index(_folded(answer))]]
    labelled = _KEY_AND_TEXT.fullmatch(answer)
    if labelled and _folded(labelled[2]) in folded:
        return [options.texts[folded.index(_folded(labelled[2]))]]
    return []


def _folded(text: str) -> str:
    return normalise(text).casefold().rstrip(".)") or text


def _marks(answer: str) -> list[str]:
    """The letters or numbers that an answer consists of, if it is nothing else."""
    if len(answer) > 40:
        return []
    answer = unicodedata.normalize("NFKC", answer)
    parts = list(answer) if _LETTERS_IN_A_ROW.fullmatch(answer) else _SEVERAL_KEYS.split(answer)
    matches = [_KEY.fullmatch(part.strip()) for part in parts if part.strip()]
    return [match[1].lower() for match in matches if match] if all(matches) else []
