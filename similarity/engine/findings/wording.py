"""An exercise taken apart: what it asks, what only frames the task, and the sentences that it holds."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from corpus.content import GAP, Content, Gap, normalise, spoken
from corpus.exercise_types import Sentence
from similarity.engine.findings.words import SLOT, plain, size_of, words_of

_ITEM_NUMBER = re.compile(r"(?:(?:Q|No\.? ?)?\d{1,4}[.):]|\(\d{1,4}\)|\(?[a-z]\)|[•·]) (?![-+*/=<>×÷−])")
_LEAD_IN = re.compile(rf"([^{SLOT}.!?。()\"]*[^\W\d_][^{SLOT}.!?。()\"]*)(?<!\d):(?: |(?=[^\x00-\x7f]))")
_OPENING = re.compile(rf"[^{SLOT}]{{8,200}}?(?:(?<=\w{{3}})[.!?] |。 ?)")
# Brackets that touch a word, as in `print(x)` or `bon(ne)`, are part of it.
_HINT = re.compile(rf"(?<![A-Za-z\d])(?:\(((?:[^(){SLOT}]|\([^(){SLOT}]*\))*)\)|\[([^\[\]{SLOT}]*)\])")
_NAMES_SOMETHING = re.compile(r"[^\W\d_]{2}|[^\W\d\x00-\x7f]|^\s*[aI]\s*$")
_UNDERLINED = re.compile(r"<(u|b|strong|em|i|mark)>(.*?)</\1>", re.IGNORECASE)
_QUOTATION = re.compile(r'"([^"]+)"|「([^「」]+)」')
_SENTENCE_END = re.compile(rf"(?:(?<=\w\w\w|..{SLOT})[.!?]|[!?])\"? (?![a-zäöü])|。|→")

_LEAST_SENTENCE = 3
# From this many words on, a text with several sentences is a passage.
_PASSAGE = 30
# An opening sentence is an instruction where it stands before this many different tasks.
_STOCK_OPENING = 5


class Role(IntEnum):
    WHOLE = 0
    # A sentence with a gap, in a text of a few sentences or in a passage.
    PART = 1
    IN_PASSAGE = 2
    # A quotation, an answer, one side of a translation or one pair.
    ASIDE = 3


class Statement(NamedTuple):
    """Words in their order, and which of them are shown and which asked for."""

    words: list[str]
    given: list[str]
    asked: list[str]
    role: Role = Role.WHOLE


@dataclass(slots=True)
class Wording:
    content: Content
    # The text with a SLOT for each gap, and without its number, lead-in and hints.
    frame: str
    lead_in: str
    hints: frozenset[str]
    # Equal where the same words ask for something in the same way.
    prompt: str
    # The words of the completed sentence, or none where the exercise has no one sentence.
    sentence: str
    statements: list[Statement]

    @property
    def sentences(self) -> list[str]:
        return [self.sentence] if self.sentence else []


def stock_openings(contents: Iterable[Content]) -> frozenset[str]:
    """Sentences such as `Choose the right word.` that open many gap exercises."""
    tasks = defaultdict(set)
    for content in contents:
        text = content.text
        if (". " in text or "。" in text) and GAP in text:
            frame = _unnumbered(plain(text.replace(GAP, SLOT)))
            if opening := _OPENING.match(frame):
                tasks[opening[0]].add(frame)
    return frozenset(opening for opening, frames in tasks.items() if len(frames) >= _STOCK_OPENING)


def wording_of(content: Content, openings: Collection[str] = ()) -> Wording:
    frame, lead_in, hints = _taken_apart(content, openings)
    given = words_of(frame)
    where = content.definition.sentence
    if where is Sentence.FILLED:
        statements = _filled(frame, given, [words_in(gap) for gap in content.gaps])
        return Wording(content, frame, lead_in, hints, " ".join(given), " ".join(statements[0].words), statements)

    answer = words_of(words_in(content.gaps[0]))
    prompt, sentence = " ".join(given), ""
    if where is Sentence.PAIRS:
        statements = _pairs(content)
        prompt = "\n".join(sorted(" ".join(each.words) for each in statements[1:]))
    elif where is Sentence.ANSWER:
        statements, sentence = [_rebuilt(content, given, answer)], " ".join(answer)
        if content.definition.text_is_faulty:
            prompt = frame
        else:
            prompt, lead_in = "", "" if sorted(answer) == sorted(filter(str.isalnum, given)) else f"{lead_in} {frame}"
    elif where is Sentence.TEXT:
        statements, sentence = [Statement(given, given, [])], prompt if content.definition.has_one_key else ""
    else:
        statements = [Statement(given + answer, given, answer), *_asides(where, frame, given, answer)]
    return Wording(content, frame, lead_in.strip(), hints, prompt, sentence, statements)


def words_in(gap: Gap) -> str:
    """The answer, ready to be cut into words."""
    return gap.answer if gap.answer.isascii() and gap.answer.isalpha() else plain(spoken(gap.answer))


def _taken_apart(content: Content, openings: Collection[str]) -> tuple[str, str, frozenset[str]]:
    frame, lead_in = _unnumbered(plain(content.text.replace(SLOT, " ").replace(GAP, SLOT))), ""
    hints = [content.hint] if content.hint else []
    hints += [gap.hint for gap in content.gaps if gap.hint]
    if "<" in content.text and GAP not in content.text:
        hints += [marked for _, marked in _UNDERLINED.findall(content.text)]
    if openings and (opening := _OPENING.match(frame)) and opening[0] in openings:
        frame, lead_in = _unnumbered(frame[opening.end() :]), opening[0]
    if ":" in frame and (lead := _LEAD_IN.match(frame)) and _can_stand_alone(frame[lead.end() :]):
        frame, lead_in = _unnumbered(frame[lead.end() :]), lead_in + lead[1]
    if "(" in frame or "[" in frame:
        found = [each for each in _HINT.finditer(frame) if _NAMES_SOMETHING.search(each[0][1:-1])]
        bare = frame
        for each in reversed(found):
            bare = bare[: each.start()] + " " + bare[each.end() :]
        # In `___ (gehen, wir)` the brackets are the whole prompt.
        if any(map(str.isalnum, bare)):
            frame, hints = normalise(bare), hints + [each[0] for each in found]
    words = [word for hint in hints for word in words_of(plain(hint)) if word not in "[]"]
    return frame, lead_in, frozenset(words)


def _unnumbered(frame: str) -> str:
    number = _ITEM_NUMBER.match(frame)
    return frame[number.end() :] if number else frame


def _can_stand_alone(text: str) -> bool:
    """In `Plural of child: ___` the words before the colon are the task itself."""
    return size_of(words_of(_HINT.sub(" ", text))) >= _LEAST_SENTENCE


def _filled(frame: str, frame_words: list[str], answers: list[str]) -> list[Statement]:
    whole = _with_answers(frame_words, iter(answers), Role.WHOLE)
    if len(frame_words) < 6 or len(parts := _SENTENCE_END.split(frame)) < 2:
        return [whole]
    role, remaining = Role.IN_PASSAGE if size_of(whole.words) >= _PASSAGE else Role.PART, iter(answers)
    sentences = [_with_answers(words_of(part), remaining, role) for part in parts if SLOT in part]
    return [
        whole,
        *(each for each in sentences if size_of(each.words) >= _LEAST_SENTENCE and each.words != whole.words),
    ]


def _with_answers(frame_words: list[str], answers: Iterator[str], role: Role) -> Statement:
    words, given, asked = [], [], []
    for word in frame_words:
        if SLOT in word:
            head, *rest = word.split(SLOT)
            filled = words_of(head + "".join([next(answers) + tail for tail in rest]))
            words += filled
            asked += filled
        else:
            words.append(word)
            given.append(word)
    return Statement(words, given, asked, role)


def _rebuilt(content: Content, shown: list[str], answer: list[str]) -> Statement:
    """A sentence to be put in order asks for no one word. A correction asks for those that it changes."""
    asked = [word for word in answer if word not in shown] if content.definition.text_is_faulty else []
    return Statement(answer, [word for word in answer if word not in asked], asked)


def _pairs(content: Content) -> list[Statement]:
    pairs = [words_of(plain(left)) + words_of(plain(right)) for left, right in content.pairs]
    everything = [word for pair in sorted(pairs) for word in pair]
    return [Statement(everything, everything, []), *(Statement(pair, pair, [], Role.ASIDE) for pair in pairs)]


def _asides(where: Sentence, frame: str, given: list[str], answer: list[str]) -> list[Statement]:
    quoted = [words_of(first or second) for first, second in _QUOTATION.findall(frame)]
    sentences = [answer, given] if where is Sentence.BOTH else [answer, *quoted]
    return [Statement(words, words, [], Role.ASIDE) for words in sentences if size_of(words) >= _LEAST_SENTENCE]
