"""An exercise's own text, parted from its item number, its lead-in and its hints."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from corpus.content import GAP, Content, normalise
from corpus.inline_markup import emphasised
from similarity.engine.findings.words import SLOT, plain, words_of
from similarity.engine.language.item_numbers import without_item_number

# Stands for an empty line in a long text, where a greeting or a heading ends without a full stop.
PARAGRAPH = "¶"

_LEAD_IN = re.compile(rf"([^{SLOT}.!?。:]{{2,200}})(?<!\d):(?: |(?=[^\x00-\x7f]))")
_OPENING = re.compile(rf"[^{SLOT}]{{8,200}}?(?:(?<=\w{{3}})[.!?] |。 ?)")
# Brackets that touch a word, as in `print(x)` or `bon(ne)`, are part of it.
_BRACKETS = re.compile(rf"(?<![A-Za-z\d])(?:\((?:[^(){SLOT}]|\([^(){SLOT}]*\))*\)|\[[^\[\]{SLOT}]*\])")
_HAS_A_WORD = re.compile(r"[^\W\d_]{2}|[^\W\d\x00-\x7f]|^.[aI].$")
_EMPTY_LINE = re.compile(r"\n\s*\n")

_NO_HINTS = frozenset[str]()
_LONG_TEXT = 150
# An opening sentence is an instruction where it stands before this many different tasks.
_STOCK_OPENING = 5


def stock_openings(contents: Iterable[Content]) -> frozenset[str]:
    """Sentences such as `Choose the right word.` that open many gap exercises."""
    tasks = defaultdict(set)
    for content in contents:
        if (". " in content.text or ".\n" in content.text or "。" in content.text) and GAP in content.text:
            frame = _frame(content.plain.text)
            if opening := _OPENING.match(frame):
                tasks[opening[0]].add(frame)
    return frozenset(opening for opening, frames in tasks.items() if len(frames) >= _STOCK_OPENING)


def take_apart(content: Content, written: str, openings: Collection[str]) -> tuple[str, str, frozenset[str]]:
    """The frame, the lead-in and the hints' words. What is underlined in the `written` text is a hint too."""
    frame, lead_in = _frame(content.text), ""
    hints = [hint for hint in (content.hint, *(gap.hint for gap in content.gaps)) if hint]
    if written != content.text and GAP not in written:
        hints.append(emphasised(written))
    if openings and (opening := _OPENING.match(frame)) and opening[0] in openings:
        frame, lead_in = without_item_number(frame[opening.end() :]), opening[0]
        # It may set the scene, so two different ones make two exercises, as two hints do.
        hints.append("".join(words_of(lead_in)))
    if ":" in frame and (lead := _LEAD_IN.match(frame)) and _leads_in(lead[1], frame[lead.end() :]):
        frame, lead_in = without_item_number(frame[lead.end() :]), lead_in + lead[1]
    if (bare := without_hints(frame)) != frame:
        hints += [brackets[1:-1] for brackets in _BRACKETS.findall(frame) if _HAS_A_WORD.search(brackets)]
    return bare, lead_in, frozenset(word for hint in hints for word in words_of(plain(hint))) or _NO_HINTS


def without_hints(text: str) -> str:
    """In `___ (gehen, wir)` the brackets are the whole prompt, and stay."""
    if "(" not in text and "[" not in text:
        return text
    bare = _BRACKETS.sub(lambda brackets: " " if _HAS_A_WORD.search(brackets[0]) else brackets[0], text)
    return normalise(bare) if any(map(str.isalnum, bare)) else text


def _frame(text: str) -> str:
    if len(text) > _LONG_TEXT:
        text = _EMPTY_LINE.sub(f" {PARAGRAPH} ", text)
    return without_item_number(plain(text.replace(SLOT, " ").replace(GAP, SLOT)))


def _leads_in(head: str, rest: str) -> bool:
    """In `Plural of child: ___` the words before the colon are the task itself. In `(hint: past)` it is no lead-in."""
    words = [word for word in words_of(_BRACKETS.sub(" ", rest)) if word != SLOT]
    return head.count("(") == head.count(")") and head.count('"') % 2 == 0 and any(map(str.isalnum, words))
