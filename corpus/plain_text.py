"""Text without what can hide a repeat: markup, reading marks and character width. Stored text keeps them all."""

import html
import re
import unicodedata

# Scripts that put no space between words: kana, Han, Thai, Lao, Myanmar and Khmer.
UNSPACED = (
    "\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
)

_HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff"
_KANA = "\u3041-\u30ff"
_RUBY = re.compile(r"<r[tp]>.*?</r[tp]>", re.IGNORECASE)
_FURIGANA = re.compile(rf"(?<=[{_HAN}])[(\[《][{_KANA}]+[)\]》]")
# Arabic vowel marks and tatweel, Hebrew points, and the stress mark on a Cyrillic vowel.
_MARKS = re.compile("[\u0640\u064b-\u0652\u0670\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7]|(?<=[А-яЁё])\u0301")
_WIDE = re.compile("[\uff01-\uffef\u3000\ufb1d-\ufdff\ufe70-\ufefc]+")
_BEYOND_LATIN = re.compile("[\u0400-\u1dff\u3000-\uffff]")

# Only tags that format text, and only in pairs: an exercise about HTML keeps its `<b>`.
_INLINE = re.compile(
    r"<(b|i|u|s|em|strong|span|font|mark|small|big|a|p|div|ruby|rb)(?:\s[^<>]*)?>(.*?)</\1>", re.IGNORECASE | re.DOTALL
)
_BREAK = re.compile(r"<br\s*/?>|(?<=</p>)|(?<=</div>)", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:#\d+|#x[\da-fA-F]+|[a-zA-Z]+);")
_BOLD = re.compile(r"(?<![\w*])\*\*(?=\S)([^*]+)(?<=\S)\*\*(?![\w*])")


def without_markup(text: str) -> str:
    """`<b>It&#39;s</b>` is `It's`, while `3 < 5 and 7 > 2` stays."""
    if "<" in text:
        text, found = _BREAK.sub(" ", _RUBY.sub("", text)), 1
        while found:
            text, found = _INLINE.subn(r"\2", text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return _BOLD.sub(r"\1", text) if "**" in text else text


def without_marks(text: str) -> str:
    """Without the aids that a text can be read with or without. Accents are spelling, and stay."""
    if text.isascii() or not _BEYOND_LATIN.search(text):
        return text
    text = _WIDE.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    return _FURIGANA.sub("", _MARKS.sub("", text)).replace("ё", "е").replace("Ё", "Е")
