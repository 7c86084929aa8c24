"""An answer that names one of the options: by its text, its letter or its number."""

import re
from collections.abc import Iterable
from enum import Enum

from corpus.formats.errors import FormatError

_KEY = re.compile(r"(?:(?:option|choice|answer)[ _]?)?\(?([a-z]|\d{1,2})[.)]?", re.IGNORECASE)
_LABEL = re.compile(r"\(?([A-Za-z])[.)]\s+")


class KeyStyle(Enum):
    TEXT = ""
    LETTER = "The answer column gives the letter of the correct option."
    FROM_ONE = "The answer column gives the number of the correct option, counted from 1."
    FROM_ZERO = "The answer column gives the number of the correct option, counted from 0."
    APART = "No answer is among its options, so the options were read as distractors."


def key_style(rows: Iterable[tuple[str, list[str]]], is_index: bool) -> KeyStyle:
    """Decided for the whole column: in one row, `a` or `2` may be an option's text as well as its position."""
    by_text = letters = numbers = 0
    has_zero = has_last = False
    for answer, options in rows:
        by_text += answer in options or answer in unlabelled(options)
        keys = _keys(answer)
        letters += bool(keys) and all(key.isalpha() and ord(key) - ord("a") < len(options) for key in keys)
        numbers += bool(keys) and all(key.isdecimal() and int(key) <= len(options) for key in keys)
        has_zero |= "0" in keys
        has_last |= str(len(options)) in keys
    if by_text >= max(letters, numbers) and not (is_index and numbers):
        return KeyStyle.TEXT if by_text else KeyStyle.APART
    if letters > numbers:
        return KeyStyle.LETTER
    return KeyStyle.FROM_ZERO if not has_last and (has_zero or is_index) else KeyStyle.FROM_ONE


def resolve(answer: str, options: list[str], style: KeyStyle) -> list[str]:
    """The options that an answer names. An option cell left empty keeps its letter."""
    plain = unlabelled(options)
    same = [own for option, own in zip(options, plain, strict=True) if answer in (option, own)]
    same = same or [option for option in plain if option.casefold() == answer.casefold()]
    if style is KeyStyle.APART or (same and style is KeyStyle.TEXT):
        return same[:1] or [answer]
    first = 0 if style is KeyStyle.FROM_ZERO else 1
    positions = [int(key) - first if key.isdecimal() else ord(key) - ord("a") for key in _keys(answer)]
    if positions and all(0 <= position < len(plain) and plain[position] for position in positions):
        return [plain[position] for position in positions]
    if same:
        return same[:1]
    raise FormatError(f"The answer “{answer[:60]}” is not one of the options, nor the letter or number of one.")


def unlabelled(options: list[str]) -> list[str]:
    """`a) dem`, `b) den` without their letters."""
    labels = [_LABEL.match(option) for option in options]
    if len(labels) > 1 and all(label and ord(label[1].lower()) == ord("a") + n for n, label in enumerate(labels)):
        return [_LABEL.sub("", option, count=1) for option in options]
    return options


def _keys(answer: str) -> list[str]:
    matches = [_KEY.fullmatch(part.strip()) for part in re.split("[,;|]", answer)]
    return [match[1].lower() for match in matches if match] if all(matches) and answer.isascii() else []
