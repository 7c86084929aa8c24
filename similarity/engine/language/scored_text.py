"""An exercise's text as it is scored: answers filled in, and without what only tells the learner what to do."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from corpus.content import GAP, Content, normalise, spoken

# Stands for a gap while the text is cleaned, so that cleaning can neither make a gap nor break one.
_SLOT = "\0"
_LONGEST_LEAD_IN = 300

_BRACKETS = re.compile(r" ?[(（](?:[^()（）\0]|\([^()\0]*\))*[)）]")
_FORMULA = re.compile(r"[\d+*/=<>×÷−^]| - ")
_WORD = re.compile(r"[^\W\d_]{2}")
_ALPHANUMERIC = re.compile(r"[^\W_]")
_ITEM_NUMBER = re.compile(r"(?:\d{1,3}[.)]|\(\d{1,3}\)|\(?[a-z]\)|[•·]) (?![-+*/=<>×÷−])")
_LEAD_IN_END = re.compile(r"[:.!?] |[：。]")
_SENTENCE_START = re.compile(r"""(?:^[-–— ]*|(?:[^\W\d]{2}\.|[!?])["']? |: (?="))["'¿¡]? ?$""")
_ELIDED = re.compile(r"(?<![\w'])(?:[cdjlmnst]|\w*qu|un|(?:a|da|de|ne|su|que|be)?ll|quest)' $", re.IGNORECASE)
_CLITIC = re.compile(r"(?:'(?:s|m|d|re|ve|ll)|n't)\b")
_LOOSE_PUNCTUATION = re.compile(r" [.,!?](?: |$)")


@dataclass(frozen=True, slots=True)
class Prepared:
    """`spans` has the start and stop of each answer in `text`. They are equal for an empty answer."""

    text: str
    spans: tuple[tuple[int, int], ...]

    @property
    def answers(self) -> tuple[str, ...]:
        return tuple(self.text[start:stop] for start, stop in self.spans)


def find_lead_ins(contents: Sequence[Content]) -> frozenset[str]:
    """Openings that much of one section repeats before different tasks, such as `Fill in the article:`."""
    tasks = defaultdict(set)
    everything = set()
    for content in contents:
        frame = _frame(content)
        task = (frame, *(gap.answer for gap in content.gaps))
        everything.add(task)
        for opening in _openings(frame):
            tasks[opening].add(task)
    # A colon announces an instruction. A whole sentence may be the exercise's own context, so it needs more evidence.
    with_colon, without = max(2, len(everything) / 4), max(3, len(everything) / 2)
    return frozenset(
        opening for opening, some in tasks.items() if len(some) >= (with_colon if opening[-1] in ":：" else without)
    )


def prepare(content: Content, lead_ins: frozenset[str] = frozenset()) -> Prepared:
    frame = _frame(content)
    if lead_ins and (length := max((len(opening) for opening in _openings(frame) if opening in lead_ins), default=0)):
        frame = _without_number(frame[length:].lstrip())
    if "(" in frame or "（" in frame:
        frame = _without_hints(frame)
    return _filled(frame, [spoken(gap.answer) for gap in content.gaps], capitals=GAP in content.text)


def _frame(content: Content) -> str:
    text = content.text.replace(_SLOT, " ")
    return _without_number(normalise(text.replace(GAP, _SLOT) if GAP in text else f"{text} {_SLOT}"))


def _without_number(frame: str) -> str:
    number = _ITEM_NUMBER.match(frame)
    return frame[number.end() :] if number else frame


def _openings(frame: str) -> Iterator[str]:
    for end in _LEAD_IN_END.finditer(frame, 0, min(frame.find(_SLOT), _LONGEST_LEAD_IN)):
        if _WORD.search(frame, 0, end.start()):
            yield frame[: end.start() + 1]


def _without_hints(frame: str) -> str:
    def unless_hint(brackets: re.Match[str]) -> str:
        inside = brackets.group()
        if _FORMULA.search(inside) and not _WORD.search(inside):
            return inside
        # `Wolf (wolf)frisst` keeps its one space.
        return " " if inside[0] == " " and frame[brackets.end() : brackets.end() + 1].isalnum() else ""

    bare = _BRACKETS.sub(unless_hint, frame).strip()
    # In `___ (gehen, wir)` the brackets are the whole prompt.
    return bare if _ALPHANUMERIC.search(bare) else frame


def _filled(frame: str, answers: list[str], capitals: bool) -> Prepared:
    text, *pieces = frame.split(_SLOT)
    spans = []
    for answer, piece in zip(answers, pieces, strict=True):
        if answer:
            if capitals and answer[0].islower() and _SENTENCE_START.search(text, max(len(text) - 8, 0)):
                answer = answer[0].title() + answer[1:]
            if (text.endswith("' ") and _ELIDED.search(text, max(len(text) - 12, 0))) or _CLITIC.match(answer):
                text = text.rstrip()
        elif not text or text[-1] == " ":
            piece = piece.lstrip()
            if piece[:1] in (".", ",", "!", "?"):
                text = text.rstrip()
        if _LOOSE_PUNCTUATION.match(piece) or (answer.endswith("'") and _ELIDED.search(answer + " ")):
            piece = piece.lstrip()
        spans.append((len(text), len(text) + len(answer)))
        text += answer + piece
    text = text.rstrip()
    size = len(text)
    if spans and spans[-1][1] > size:
        spans = [(min(start, size), min(stop, size)) for start, stop in spans]
    return Prepared(text, tuple(spans))
