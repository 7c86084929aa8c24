"""Text without what can hide a repeat: markup, reading marks and character width. Stored text keeps them all."""

import re
import unicodedata

from corpus.inline_markup import Is, Part, may_have_markup, parts_of

# Scripts that put no space between words: kana, Han, Thai, Lao, Myanmar and Khmer.
UNSPACED = (
    "\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
)

_HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff"
_KANA = "\u3041-\u30ff"
_RAISED = Part(Is.OPENING, "sup")
_FURIGANA = re.compile(rf"(?<=[{_HAN}])[(\[《][{_KANA}]+[)\]》]")
# Arabic vowel marks and tatweel, Hebrew points, and the stress mark on a Cyrillic vowel.
_MARKS = re.compile("[\u0640\u064b-\u0652\u0670\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7]|(?<=[А-яЁё])\u0301")
_WIDE = re.compile("[\uff01-\uffef\u3000\ufb1d-\ufdff\ufe70-\ufefc]+")
_BEYOND_LATIN = re.compile("[\u0400-\u1dff\u3000-\uffff]")


def without_markup(text: str) -> str:
    """`<b>It&#39;s</b>` is `It's`, while `3 < 5 and 7 > 2` stays. What is raised keeps a caret, since 2³ is not 23."""
    if not may_have_markup(text):
        return text
    return "".join(part.value if part.kind == Is.TEXT else "^" * (part == _RAISED) for part in parts_of(text))


def without_marks(text: str) -> str:
    """Without the aids that a text can be read with or without. Accents are spelling, and stay."""
    if text.isascii() or not _BEYOND_LATIN.search(text):
        return text
    text = _WIDE.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    return _FURIGANA.sub("", _MARKS.sub("", text)).replace("ё", "е").replace("Ё", "Е")
