"""Texts as tokens. What stands between two spaces is split once, however often it occurs."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from similarity.engine.arrays import numbered, offsets_of, owners, take_runs

# Scripts that are written without spaces: each character counts as a word.
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
_OPERATORS = frozenset("-*/%&")


@dataclass(frozen=True, eq=False)
class Split:
    """Chunks of text, split. `forms` and `norms` (spaCy's NORM, or 0) have an entry for each token in turn."""

    forms: list[str]
    norms: np.ndarray
    offsets: np.ndarray


@dataclass(frozen=True, eq=False)
class Tokenised:
    """Token i of the texts is `forms[kinds[i]]`. `spaced` says whether a space follows it."""

    forms: list[str]
    norms: np.ndarray
    kinds: np.ndarray
    spaced: np.ndarray
    starts: np.ndarray
    stops: np.ndarray
    offsets: np.ndarray


def tokenise(texts: Sequence[str], split: Callable[[list[str]], Split]) -> Tokenised:
    """The texts are prepared, so single spaces are their only white space."""
    chunks = [text.split() for text in texts]
    every_chunk = list(chain.from_iterable(chunks))
    parts = split(list(dict.fromkeys(every_chunk)))
    every_part = list(zip(parts.forms, parts.norms.tolist(), strict=True))
    kinds, part_kinds = dict.fromkeys(every_part), numbered(every_part)
    places, chunk_offsets = take_runs(parts.offsets, numbered(every_chunk))
    offsets = chunk_offsets[offsets_of([len(some) for some in chunks])]

    spaced = np.zeros(len(places) + 1, bool)
    spaced[chunk_offsets] = True
    spaced[offsets] = False
    spaced = spaced[1:]
    lengths = np.array([len(form) for form in parts.forms], np.int64)[places]
    running = offsets_of(lengths + spaced)
    starts = running[:-1] - running[offsets][owners(offsets)]
    forms, norms = [form for form, _ in kinds], np.array([norm for _, norm in kinds], np.uint64)
    return Tokenised(forms, norms, part_kinds[places], spaced, starts, starts + lengths, offsets)


def split_plainly(chunks: list[str]) -> Split:
    """For a language without a pipeline: runs of letters, marks and digits, and every other character alone."""
    parts = [_plain_parts(chunk) for chunk in chunks]
    forms = list(chain.from_iterable(parts))
    return Split(forms, np.zeros(len(forms), np.uint64), offsets_of([len(some) for some in parts]))


def is_word(form: str) -> bool:
    """Digits and operators are words. Punctuation is not."""
    return form.isalnum() or form in _OPERATORS or any(unicodedata.category(sign)[0] in "LNS" for sign in form)


def _plain_parts(chunk: str) -> list[str]:
    parts: list[str] = []
    inside_word = False
    for sign in chunk:
        category = unicodedata.category(sign)[0]
        joins = category in "LN" and not unicodedata.name(sign, "").startswith(_UNSPACED)
        if parts and (category == "M" or (joins and inside_word)):
            parts[-1] += sign
        else:
            parts.append(sign)
            inside_word = joins
    return parts
