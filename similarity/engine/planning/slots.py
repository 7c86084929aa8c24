"""Each gap with the words on either side of it, in the terms a teacher would use: “mit dem” + noun."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from similarity.engine.language.grammar import POS, morph_bits
from similarity.engine.language.tags import Tags, Token
from similarity.engine.pairs.descriptions import word_class

_CLASS_OF = [word_class(Token("", pos, {}, -1, 0, True)) for pos in POS]
_GRADABLE, _COMPARATIVE, _PARTICIPLE = map(morph_bits, ("Degree=Pos", "Degree=Cmp", "VerbForm=Part"))
_SENTENCE_START = re.compile(r"""(?:^|[.!?:;"→—–])[ "'¿¡-]*$""")


class Word(NamedTuple):
    """`kind` is the word class, if it is known. Both are empty for punctuation and at the edge of the text."""

    text: str
    kind: str


class Slot(NamedTuple):
    """An answer that is only part of a word has a hyphen for the rest: `-en`."""

    row: int
    before: Word
    answer: Word
    after: Word


NO_WORD = Word("", "")


def slots_of(tags: Tags, rows: Iterable[int]) -> list[Slot]:
    slots = []
    for row in rows:
        text, base, end = tags.texts[row], tags.offsets.item(row), tags.offsets.item(row + 1)
        for start, stop, first, last in tags.gaps[tags.gap_offsets.item(row) : tags.gap_offsets.item(row + 1)].tolist():
            first, last = base + first, base + last
            before = word_at(tags, text, first - 1) if first > base else NO_WORD
            after = word_at(tags, text, last) if last < end else NO_WORD
            slots.append(Slot(row, before, answer_at(tags, text, start, stop, first, last), after))
    return slots


def word_at(tags: Tags, text: str, token: int) -> Word:
    if not tags.is_word.item(token):
        return NO_WORD
    kind = _kind(tags, token)
    return Word(_uncapitalised(text, tags.starts.item(token), tags.stops.item(token), kind), kind)


def quoted(answer: str) -> str:
    return f"“{answer}”" if answer else "an empty gap"


def frame_of(answer: Word, slots: list[Slot]) -> str:
    """The answer, or its class where it has no text, between whatever all the slots have on either side."""
    before, after = _shared([slot.before for slot in slots]), _shared([slot.after for slot in slots])
    # The mere class of the word before rarely explains an answer.
    parts = [before] * bool(before.text) + [answer] + [after] * (after != NO_WORD)
    return " + ".join(part.kind or quoted(part.text) for part in parts).replace("” + “", " ")


def _shared(words: list[Word]) -> Word:
    first = words[0]
    if all(word.text == first.text for word in words):
        return Word(first.text, "")
    return Word("", first.kind) if all(word.kind == first.kind for word in words) else NO_WORD


def answer_at(tags: Tags, text: str, start: int, stop: int, first: int, last: int) -> Word:
    """The answer that spans these characters of the text, and these tokens of the table."""
    if first >= last:
        return NO_WORD
    kind = _kind(tags, last - 1)
    head = "-" if tags.starts.item(first) < start else ""
    tail = "-" if tags.stops.item(last - 1) > stop else ""
    return Word(head + _uncapitalised(text, start, stop, kind) + tail, kind)


def _kind(tags: Tags, token: int) -> str:
    kind, morph = _CLASS_OF[tags.pos.item(token)], tags.morph.item(token)
    if morph & _COMPARATIVE:
        return "comparative"
    if kind == "adverb" and morph & _GRADABLE:
        return "adjective or adverb"  # The German pipeline tags `müde` in `Ich bin müde` as an adverb.
    return "participle" if kind == "verb" and morph & _PARTICIPLE else kind


def _uncapitalised(text: str, start: int, stop: int, kind: str) -> str:
    """Without a capital that only marks the start of a sentence."""
    word = text[start:stop]
    if not word[:1].isupper() or kind in ("noun", "name") or word == "I" or word[1:] != word[1:].lower():
        return word
    return word.lower() if _SENTENCE_START.search(text, max(start - 6, 0), start) else word
