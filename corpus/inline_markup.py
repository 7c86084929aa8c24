"""The HTML that authors leave in JSON fields and table cells. It is stored as written, and read as a learner sees it.

Such a field does not say whether it is HTML, so only what can be nothing else counts: a known tag that is closed again,
a line break, a picture, an entity and Markdown's bold. `3 < 5` and `What does <b> do?` are text.
"""

import html
import re
from enum import Enum, auto
from typing import NamedTuple

EMPHASES = frozenset({"b", "strong", "i", "em", "u", "mark", "s", "del", "ins"})
_BLOCKS = frozenset({"p", "div", "li", "ul", "ol", "blockquote"})
_PAIRED = EMPHASES | _BLOCKS | {"sub", "sup", "ruby", "rb", "rt", "rp", "span", "font", "a", "code", "small", "big"}
_TAG = re.compile(r"""<(/?)([a-z]+)(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*\s*/?>""", re.IGNORECASE)
_SOURCE = re.compile(r"""\ssrc\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)
_BOLD = re.compile(r"(?<![\w*])\*\*(?=\S)([^*]+)(?<=\S)\*\*(?![\w*])")
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}\d{0,2}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")


class Is(Enum):
    TEXT = auto()
    OPENING = auto()
    CLOSING = auto()
    READING = auto()  # Furigana and the like, which stand above the text.
    PICTURE = auto()


class Part(NamedTuple):
    """`value` is the text, the tag's name or the picture's address. Openings and closings always nest."""

    kind: Is
    value: str


def may_have_markup(text: str) -> bool:
    return "<" in text or "&" in text or "**" in text


def parts_of(text: str) -> list[Part]:
    if not may_have_markup(text):
        return [Part(Is.TEXT, text)]
    written, text = text, _BOLD.sub(r"<b>\1</b>", text)
    parts: list[Part] = []
    position, within = 0, ""

    def add_text(words: str) -> None:
        if words and within != "rp":
            parts.append(
                Part(Is.READING if within else Is.TEXT, _ENTITY.sub(lambda each: html.unescape(each[0]), words))
            )

    for tag in _real_tags(text):
        add_text(text[position : tag.start()])
        position, name, closes = tag.end(), tag[2].lower(), bool(tag[1])
        if name in ("rt", "rp"):
            within = "" if closes else name
        elif name == "img":
            parts += [Part(Is.PICTURE, "".join(source)) for source in _SOURCE.findall(tag[0])[:1]]
        elif name == "br" or name in _BLOCKS:
            is_new_line = name == "br" or (parts and parts[-1] != (Is.TEXT, "\n") and position < len(text))
            add_text("\n" if is_new_line else "")
        else:
            parts.append(Part(Is.CLOSING if closes else Is.OPENING, name))
    add_text(text[position:])
    # A field that is nothing but tags is about them, as the option `<br>` is in a quiz on HTML.
    says_something = any(part.kind == Is.PICTURE or (part.kind == Is.TEXT and part.value.strip()) for part in parts)
    return parts if says_something else [Part(Is.TEXT, written)]


def pictures_in(text: str) -> list[str]:
    return [value for kind, value in parts_of(text) if kind == Is.PICTURE]


def emphasised(text: str) -> str:
    """The underlined, bold or italic words, at which a question may point."""
    words, depth = [], 0
    for kind, value in parts_of(text):
        if kind == Is.TEXT:
            words.append(value if depth else " ")
        elif value in EMPHASES:
            depth += (kind == Is.OPENING) - (kind == Is.CLOSING)
    return " ".join("".join(words).split())


def _real_tags(text: str) -> list[re.Match[str]]:
    real, unclosed = [], []
    for tag in _TAG.finditer(text):
        name = tag[2].lower()
        if name == "br" or (name == "img" and _SOURCE.search(tag[0])):
            real.append(tag)
        elif name in _PAIRED and not tag[1]:
            unclosed.append(tag)
        elif unclosed and unclosed[-1][2].lower() == name:
            real += [unclosed.pop(), tag]
    return sorted(real, key=re.Match.start)
