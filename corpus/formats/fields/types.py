"""What a row needs beside its text and answer to be a true-or-false, an ordering or a matching exercise."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from corpus.exercise_types import TYPES
from corpus.formats.errors import FormatError
from corpus.formats.fields.cells import as_list, as_text, unpacked
from corpus.formats.fields.names import TYPE_NAMES
from corpus.formats.fields.roles import simplified
from corpus.plain_text import UNSPACED

_TRUTH = dict.fromkeys(("t", "1", "yes", "richtig", "wahr", "vrai", "verdadero", "对", "正确", "√", "○"), "true")
_TRUTH |= dict.fromkeys(("f", "0", "no", "falsch", "faux", "falso", "错", "错误", "×"), "false")
_BETWEEN_SIDES = re.compile(r"\s*(?:->|=>|→|=|::|:| [-–] )\s*")
_NOT_A_LETTER = re.compile(r"[\W_]")
_BEFORE_PUNCTUATION = re.compile(r" (?=[.,!?](?: |$))")
_UNSPACED = re.compile(f"[{UNSPACED}]")


@lru_cache(maxsize=256)
def type_named(written: str) -> str:
    """Our name for an app's own, such as `word_order`. Empty if the name tells nothing that the fields do not."""
    name = simplified(written)
    return name if name in TYPES else next((own for own, names in TYPE_NAMES.items() if names.search(name)), "")


def truth(answer: str) -> str:
    return _TRUTH.get(answer.lower(), answer)


def pairs_in(value: Any) -> tuple[tuple[str, str], ...]:
    value = unpacked(value)
    entries = map(list, value.items()) if isinstance(value, dict) else value
    pairs = [_sides(entry) for entry in (as_list(value) if isinstance(value, str | int | float) else entries)]
    if any(len(pair) != 2 for pair in pairs):
        raise FormatError('Each pair needs two sides: [["left", "right"], …].')
    return tuple((left, right) for left, right in pairs)


def tokens_in(value: Any) -> list[str]:
    tokens = as_list(value)
    if len(tokens) == 1 and not isinstance(unpacked(value), list):
        return as_list(tokens[0].split("/" if "/" in tokens[0] else None))
    return tokens


def sentence_of(answer: list[Any], tokens: list[str]) -> str:
    """The sentence that a list of tokens, or of their positions, spells. Empty if it is a list of sentences."""
    if sorted(map(str, answer)) != sorted(tokens) and all(type(entry) is int for entry in answer):
        first = min(answer, default=0)
        words = [tokens[entry - first] for entry in answer if entry - first < len(tokens)]
    else:
        words = as_list(answer)
    if len(words) < max(2, len(answer)) or sum(word in tokens for word in words) * 2 <= len(words):
        return ""
    return joined(words)


def joined(tokens: Sequence[str]) -> str:
    """As a sentence, with spaces if its script has them."""
    return _BEFORE_PUNCTUATION.sub("", ("" if all(map(_UNSPACED.search, tokens[:-1])) else " ").join(tokens))


def spell(tokens: list[str], answer: str) -> bool:
    """Whether the answer is these tokens in some order, give or take case and punctuation."""

    def letters(text: str) -> list[str]:
        return sorted(_NOT_A_LETTER.sub("", text.casefold()))

    return len(tokens) > 2 and answer not in tokens and letters("".join(tokens)) == letters(answer) != []


def _sides(entry: Any) -> list[str]:
    if isinstance(entry, dict):
        sides = [
            value for key, value in entry.items() if simplified(key) != "id" and not isinstance(value, dict | list)
        ]
        return as_list(sides[:2] if len(entry) > 1 else [*entry, *sides])
    return as_list(entry) if isinstance(entry, list) else _BETWEEN_SIDES.split(as_text(entry), maxsplit=1)
