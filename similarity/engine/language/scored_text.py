"""An exercise's text as it is scored: answers filled in, and without what only tells the learner what to do."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from os.path import commonprefix

from corpus.content import GAP, Content, normalise, spoken
from corpus.exercise_types import Sentence
from corpus.plain_text import UNSPACED, without_marks
from similarity.engine.language.item_numbers import without_item_number

# Stands for a gap while the text is cleaned, so that cleaning can neither make a gap nor break one.
_SLOT = "\0"
_LONGEST_LEAD_IN = 300

_BRACKETS = re.compile(r" ?[(（](?:[^()（）\0]|\([^()\0]*\))*[)）]")
_FORMULA = re.compile(r"[\d+*/=<>×÷−^]| - ")
_WORD = re.compile(r"[^\W\d_]{2}")
_ALPHANUMERIC = re.compile(r"[^\W_]")
_LEAD_IN_END = re.compile(r"[:.!?] |[：。]")
_SENTENCE_START = re.compile(r"""(?:^[-–— ]*|(?:[^\W\d]{2}\.|[!?])["']? |: (?="))["'¿¡]? ?$""")
_ELIDED = re.compile(r"(?<![\w'])(?:[cdjlmnst]|\w*qu|un|(?:a|da|de|ne|su|que|be)?ll|quest)' $", re.IGNORECASE)
_CLITIC = re.compile(r"(?:'(?:s|m|d|re|ve|ll)|n't)\b")
_LOOSE_PUNCTUATION = re.compile(r" [.,!?](?: |$)")
# Beginners' books part Japanese and Chinese words, and other books do not.
_READING_SPACE = re.compile(f"(?<=[{UNSPACED}。、]) (?=[{UNSPACED}\\0])|(?<=\\0) (?=[{UNSPACED}。、])")
_WORDS_AND_SIGNS = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+|.")
# A question is a stock stem once a section has this many answers to it.
_STOCK_STEM_ANSWERS = 3


class Asks(IntEnum):
    """What makes an exercise the task that it is. The values are stored."""

    FORM = 0  # A word or form in its frame: a gap, or the place to correct.
    ORDER = 1  # A whole sentence's pattern.
    FACT = 2  # What it is about, with its answer.
    STATEMENT = 3  # What it is about. The answer tells nothing of that.


@dataclass(frozen=True, slots=True)
class Prepared:
    """`spans` has the start and stop of each answer in `text`. They are equal for an empty answer."""

    text: str
    spans: tuple[tuple[int, int], ...]
    asks: Asks

    @property
    def answers(self) -> tuple[str, ...]:
        return tuple(self.text[start:stop] for start, stop in self.spans)


def find_lead_ins(contents: Sequence[Content]) -> frozenset[str]:
    """What one section repeats before different tasks: an opening such as `Fill in the article:`, or a stock stem."""
    tasks, stems = defaultdict(set), defaultdict(set)
    everything = set()
    for content in contents:
        frame, answers, asks = _task(content)
        task = (frame, *answers)
        everything.add(task)
        for opening in _openings(frame):
            tasks[opening].add(task)
        if asks == Asks.FACT:
            stems[_stem(frame)].add(task)
    # A colon announces an instruction. A whole sentence may be the exercise's own context, so it needs more evidence.
    with_colon, without = max(2, len(everything) / 4), max(3, len(everything) / 2)
    openings = {
        opening for opening, some in tasks.items() if len(some) >= (with_colon if opening[-1] in ":：" else without)
    }
    return frozenset(openings | {stem for stem, some in stems.items() if stem and len(some) >= _STOCK_STEM_ANSWERS})


def prepare(content: Content, lead_ins: frozenset[str] = frozenset()) -> Prepared:
    frame, answers, asks = _task(content)
    if lead_ins:
        openings = [*_openings(frame), _stem(frame)] if asks == Asks.FACT else list(_openings(frame))
        # A statement that a section repeats is still what the exercise is about.
        rest = frame[max((len(opening) for opening in openings if opening in lead_ins), default=0) :].lstrip()
        if len(rest) < len(frame) and not (asks == Asks.STATEMENT and rest == _SLOT):
            frame = without_item_number(rest)
    if "(" in frame or "（" in frame:
        frame = _without_hints(frame)
    if not frame.isascii():
        frame = _as_read(frame)
    answers = [answer if answer.isascii() else _as_read(answer) or answer for answer in answers]
    return Prepared(*_filled(frame, answers, capitals=asks == Asks.FORM), asks)


def _task(content: Content) -> tuple[str, list[str], Asks]:
    """The text that the exercise's type makes a learner work on, with a _SLOT for each answer."""
    content = content.plain
    definition, text = content.definition, content.text.replace(_SLOT, " ")
    answers = [spoken(gap.answer) for gap in content.gaps]
    if definition.sentence == Sentence.FILLED:
        return without_item_number(normalise(text.replace(GAP, _SLOT))), answers, Asks.FORM
    if definition.sentence == Sentence.ANSWER:
        return _correction(normalise(text), answers[0]) if definition.text_is_faulty else (_SLOT, answers, Asks.ORDER)
    if definition.sentence == Sentence.PAIRS:
        text, right = (", ".join(pair[side] for pair in sorted(content.pairs)) for side in (0, 1))
        return normalise(f"{text.replace(_SLOT, ' ')} {_SLOT}"), [normalise(right)], Asks.FACT
    asks = Asks.STATEMENT if definition.sentence == Sentence.TEXT else Asks.FACT
    if asks == Asks.STATEMENT and not definition.fixed_answers:
        answers = [""]  # A model answer is one of many.
    return without_item_number(normalise(f"{text} {_SLOT}")), answers, asks


def _correction(faulty: str, mended: str) -> tuple[str, list[str], Asks]:
    """As the gap exercise that asks for the mended words."""
    wrong, right = (
        _WORDS_AND_SIGNS.findall(text.replace(_SLOT, " ")) for text in (without_item_number(faulty), mended)
    )
    start = len(commonprefix([wrong, right]))
    stop = len(right) - len(commonprefix([wrong[start:][::-1], right[start:][::-1]]))
    before, answer, after = "".join(right[:start]), "".join(right[start:stop]), "".join(right[stop:])
    frame = before + answer.replace(answer.strip(), _SLOT, 1) + after
    return " ".join(frame.split()), [answer.strip()], Asks.FORM


def _stem(frame: str) -> str:
    return frame.removesuffix(_SLOT).rstrip()


def _as_read(text: str) -> str:
    """Without the aids to reading that one book has and another lacks."""
    return _READING_SPACE.sub("", " ".join(without_marks(text).split()))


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


def _filled(frame: str, answers: list[str], capitals: bool) -> tuple[str, tuple[tuple[int, int], ...]]:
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
    return text, tuple(spans)
