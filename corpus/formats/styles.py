"""Taking bold, italics and underlining from a table or JSON into HTML. All other markup goes, and text stays text."""

import re
from dataclasses import replace

from corpus.content import Content

_NAMES = ("b", "i", "u", "em", "strong", "sub", "sup")
_PAIR = re.compile(rf"<({'|'.join(_NAMES)})>(.*?)</\1>", re.DOTALL)
# While the text around it is escaped, each tag hides behind a code point that Unicode reserves for inner use.
_SIGNS = {tag: chr(0xFDD1 + n) for n, tag in enumerate(f"<{end}{name}>" for name in _NAMES for end in ("", "/"))}
_TAGS = {ord(sign): tag for tag, sign in _SIGNS.items()}


def styled(content: Content) -> Content:
    """Its plain form, from whose HTML `with_styles` brings those tags back. A typed answer has none."""
    gaps = tuple(
        replace(gap, answer=_hidden(gap.answer), distractors=tuple(map(_hidden, gap.distractors)))
        if gap.distractors
        else gap
        for gap in content.gaps
    )
    return replace(content, text=_hidden(content.text), context=_hidden(content.context), gaps=gaps).plain


def with_styles(markup: str) -> str:
    return markup.translate(_TAGS)


def _hidden(text: str) -> str:
    if "</" not in text:
        return text
    return _PAIR.sub(lambda pair: _SIGNS[f"<{pair[1]}>"] + _hidden(pair[2]) + _SIGNS[f"</{pair[1]}>"], text)
