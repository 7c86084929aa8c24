"""A text as words: without case, sentence punctuation or reading marks."""

import re
from sys import intern

from corpus.content import normalise
from corpus.plain_text import UNSPACED, without_marks

# Stands for a gap. It counts as a letter, so that `alt___` stays one word.
SLOT = "\ue000"

# Combining marks and Indic vowel signs are inside words, though `\w` does not match them.
_LETTERS = rf"(?:[^\W_{UNSPACED}]|[{SLOT}\u0300-\u036f\u0900-\u0963\u0966-\u0dff])+"
# A sign is a word unless it only punctuates. So is a dash, stop or colon that belongs to a number.
_PUNCTUATION = r""".,;:!?¿¡"()\-–—―…_¶。、「」『』・،؛؟।॥"""
_OF_A_NUMBER = rf"(?<![^\W\d])-(?= ?[\d{SLOT}(])(?<![^\W\d] -)|(?<=\d)[.,:!]|(?<=\d) ?[-–](?= )|\.(?=\d)"
_WORD = re.compile(rf"{_LETTERS}|[^\s{_PUNCTUATION}]|{_OF_A_NUMBER}")
_NUMBER_AT_A_STOP = re.compile(r"(?<=\d)[.,:!](?!\d)")
# Most texts are letters and plain punctuation, for which this is several times quicker.
_SIMPLE = re.compile(f'[a-zß-öø-ɏа-я{SLOT} .,;:!?¿¡"\\-]*')
_SIMPLE_WORD = re.compile(f"[a-zß-öø-ɏа-я{SLOT}]+")
_INSIDE_A_SENTENCE = re.compile(r"(?<=[^.!?:] )[^\W_]+")
_UNSPACED = re.compile(f"[{UNSPACED}]")

# What a character of a script without spaces counts for, where words are counted.
CHARACTER_SIZE = 0.45


def plain(text: str) -> str:
    return without_marks(normalise(text))


def words_of(text: str) -> list[str]:
    """Of a `plain` text. In a script without spaces, each character is one."""
    text = text.lower().replace("'", "")
    words = _SIMPLE_WORD.findall(text) if _SIMPLE.fullmatch(text) else _WORD.findall(_NUMBER_AT_A_STOP.sub(" ", text))
    # A bank holds each word once, however often it is used.
    return list(map(intern, words))


def names_in(text: str) -> list[str]:
    """The beginnings of the numbers, and of the words that have a capital inside a sentence."""
    words = _INSIDE_A_SENTENCE.findall(text.replace("'", ""))
    return [word.lower()[:5] for word in words if word.isdigit() or word != word.lower()]


def has_characters(text: str) -> bool:
    return not text.isascii() and bool(_UNSPACED.search(text))


def is_character(word: str) -> bool:
    return len(word) == 1 and bool(_UNSPACED.match(word))


def size_of(words: list[str]) -> float:
    """In words, whatever the script."""
    text = "".join(words)
    return len(words) if text.isascii() else len(words) - (1 - CHARACTER_SIZE) * len(_UNSPACED.findall(text))
