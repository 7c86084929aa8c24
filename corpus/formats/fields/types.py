"""What a row needs beside its text and answer to be a true-or-false, an ordering or a matching exercise."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from corpus.content import GAP
from corpus.exercise_types import TYPES
from corpus.formats.errors import FormatError
from corpus.formats.fields.answers import Cells, answer_cells, shared_options
from corpus.formats.fields.cells import as_list, as_text, unpacked
from corpus.formats.fields.names import TYPE_NAMES
from corpus.formats.fields.roles import simplified
from corpus.formats.gaps import count_blanks
from corpus.plain_text import UNSPACED

Pairs = tuple[tuple[str, str], ...]

_TRUTH = dict.fromkeys(
    ("t", "1", "yes", "correct", "right", "richtig", "wahr", "vrai", "verdadero", "对", "正确", "√", "○"), "true"
)
_TRUTH |= dict.fromkeys(("f", "0", "no", "incorrect", "wrong", "falsch", "faux", "falso", "错", "错误", "×"), "false")
_BETWEEN_SIDES = re.compile(r"\s*(?:->|=>|→|=|::|:| [-–] )\s*")
_NOT_A_LETTER = re.compile(r"[\W_]")
_BEFORE_PUNCTUATION = re.compile(r" (?=[.,!?](?: |$))")
_UNSPACED = re.compile(f"[{UNSPACED}]")


@lru_cache(maxsize=256)
def type_named(written: str) -> str:
    """Our name for an app's own, such as `word_order`. Empty if the name tells nothing that the fields do not."""
    name = simplified(written)
    return name if name in TYPES else next((own for own, names in TYPE_NAMES.items() if names.search(name)), "")


def split_off(kind: str, text: str, cells: Cells, is_native: bool) -> tuple[str, tuple[str, ...], Pairs]:
    """The type, the tokens and the pairs. What turns out to be one of these is taken out of `cells`."""
    if "pairs" in cells:
        return kind or "matching", (), pairs_in(cells["pairs"][0])
    if is_native and "tokens" not in cells and kind not in ("order", "matching"):
        return kind, (), ()
    answer = next(iter(answer_cells(cells)), None)
    if kind == "matching" and isinstance(answer, dict):
        cells.pop("options", None)
        return kind, (), pairs_in(cells.pop("answers")[0])
    if kind == "matching" and answer is None and "options" in cells:
        return kind, (), pairs_in(cells.pop("options")[0])
    if "tokens" in cells:
        tokens = tokens_in(cells.pop("tokens")[0])
        answer = tokens if answer is None and not is_native and is_in_order(tokens) else answer
        cells |= {"answers": [sentences]} if (sentences := _sentences(answer, tokens)) else {}
        return kind or "order", tuple(tokens), ()
    if GAP in text or answer is None:
        return kind, (), ()
    offered = shared_options(cells)
    sentences = _sentences(answer, offered) if kind == "order" else []
    answer = answer[0] if isinstance(answer, list) and len(answer) == 1 else answer
    if sentences or (isinstance(answer, str) and not count_blanks(text) and spell(offered, answer)):
        cells |= {"answers": [sentences or answer]}
        del cells["options"]
        return "order", tuple(offered), ()
    answer = answer[0] if isinstance(answer, list) and answer else answer
    if isinstance(answer, str) and "/" in text and not is_native and spell(tokens_in(text), answer):
        return "order", tuple(tokens_in(text)), ()
    # An app's "order" or "match" that gives no tokens or pairs is a question like any other.
    return "" if kind in ("order", "matching") and not is_native else kind, (), ()


def truth(answer: str) -> str:
    return _TRUTH.get(answer.lower(), answer)


def pairs_in(value: Any) -> Pairs:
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


def is_in_order(tokens: list[str]) -> bool:
    """Whether they make a sentence as they stand, from its capital to its full stop."""
    return len(tokens) > 2 and tokens[0].lstrip("¿¡")[:1].isupper() and tokens[-1].endswith((".", "?", "!"))


def _sentences(answer: Any, tokens: list[str]) -> list[str]:
    """From an answer that lists the tokens in their order, or lists several such orders."""
    ways = answer if isinstance(answer, list) and answer and isinstance(answer[0], list) else [answer]
    found = [_sentence(way, tokens) if isinstance(way, list) else "" for way in ways]
    return found if all(found) else []


def _sentence(answer: list[Any], tokens: list[str]) -> str:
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
    """Whether the answer is made of these tokens, give or take case and punctuation."""

    def letters(text: str) -> list[str]:
        return sorted(_NOT_A_LETTER.sub("", text.casefold()))

    if len(tokens) < 3 or answer in tokens:
        return False
    # A bank of words may offer more than the sentence needs. Letters and numbers apart are keys.
    words = _NOT_A_LETTER.sub(" ", answer.casefold()).split()
    is_picked = len(words) > 1 and not re.search("[,;|/]", answer) and set(words) <= set(map(str.casefold, tokens))
    return (is_picked and max(map(len, words)) > 1) or letters("".join(tokens)) == letters(answer) != []


def _sides(entry: Any) -> list[str]:
    if isinstance(entry, dict):
        sides = [
            value for key, value in entry.items() if simplified(key) != "id" and not isinstance(value, dict | list)
        ]
        return as_list(sides[:2] if len(entry) > 1 else [*entry, *sides])
    return as_list(entry) if isinstance(entry, list) else _BETWEEN_SIDES.split(as_text(entry), maxsplit=1)
