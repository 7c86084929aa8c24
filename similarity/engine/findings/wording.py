"""An exercise taken apart: what it asks, what only frames the task, and the sentences that it holds."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple
from zlib import crc32

from corpus.content import Content, spoken
from corpus.exercise_types import Sentence
from similarity.engine.findings.frames import PARAGRAPH, take_apart, without_hints
from similarity.engine.findings.words import SLOT, plain, size_of, words_of

_QUOTATION = re.compile(r'"([^"]+)"|「([^「」]+)」')
_SENTENCE_END = re.compile(rf"(?:(?<=\w\w\w|..{SLOT})[.!?]|[!?])\"? (?![a-zäöü])|[。→{PARAGRAPH}]")
_ABOUT_THE_OPTIONS = re.compile(
    r"(?:all|none|both|neither)\b.* (?:these|above|them|options|answers)$|(?:both )?[a-e] (?:and|und|et|y) [a-e]$"
    r"|(?:alle|keine|toutes|aucune|todas|ninguna)\b.* (?:antworten|genannten|réponses|anteriores)"
)

_LEAST_SENTENCE = 3
# From this many words on, a text with several sentences is a passage.
_PASSAGE = 30
# A short sentence in the last part of a passage may be a formula, such as `Thank you in advance.`
_LONGEST_FORMULA, _LAST_PART = 12, 0.3


class Role(IntEnum):
    WHOLE = 0
    # A sentence with a gap in a short text, a quoted sentence, or one side of a translation.
    PART = 1
    IN_PASSAGE = 2
    # One pair of a matching task. It counts only word for word.
    PAIR = 3
    # The rest count only beside one of the above: two questions may well have one long answer, or name one title.
    ASIDE = 4
    CLOSING = 5


class Statement(NamedTuple):
    """Words in their order, and which of them are shown and which asked for."""

    words: list[str]
    given: list[str]
    asked: list[str]
    role: Role = Role.WHOLE


@dataclass(slots=True)
class Wording:
    # Without markup.
    content: Content
    # The text with a SLOT for each gap, and without its number, lead-in and hints.
    frame: str
    lead_in: str
    hints: frozenset[str]
    # The frame's words, or whatever else makes the exercise what it is. Nothing, where the answer does.
    prompt: str
    # The whole first.
    statements: list[Statement]

    @property
    def is_passage(self) -> bool:
        return size_of(self.statements[0].words) >= _PASSAGE

    @property
    def setting(self) -> tuple[str, ...]:
        """The passage and the pictures that it is about."""
        content = self.content
        return (" ".join(words_of(plain(content.context))), *content.media) if content.context else content.media

    @property
    def sentences(self) -> list[str]:
        return [" ".join(statement.words) for statement in self.said]

    @property
    def said(self) -> list[Statement]:
        """The statements that are sentences. A question with its answer is none, and nor is an open task."""
        definition = self.content.definition
        is_sentence = (
            definition.sentence in (Sentence.FILLED, Sentence.ANSWER, Sentence.BOTH) or definition.fixed_answers
        )
        return self.statements if is_sentence and len(self.statements[0].words) > 1 else self.statements[1:]

    @property
    def is_about_its_options(self) -> bool:
        """`All of these` means another thing under each question."""
        return self.content.is_chosen and bool(
            _ABOUT_THE_OPTIONS.match(self.content.gaps[0].answer.lower().rstrip("."))
        )


def wording_of(written: Content, openings: Collection[str] = ()) -> Wording:
    content = written.plain
    frame, lead_in, hints = take_apart(content, written.text, openings)
    given = words_of(frame)
    wording = Wording(content, frame, lead_in, hints, " ".join(given), [])
    answers = [
        gap.answer if gap.answer.isascii() and gap.answer.isalpha() else plain(spoken(gap.answer))
        for gap in content.gaps
    ]
    match content.definition.sentence:
        case Sentence.FILLED:
            wording.statements = _filled(frame, given, answers)
        case Sentence.PAIRS:
            wording.statements = _pairs(content)
            wording.prompt = " ".join(wording.statements[0].words)
        case Sentence.ANSWER if content.definition.text_is_faulty:
            # Its capitals and punctuation may be the fault.
            wording.statements, wording.prompt = [_corrected(given, words_of(answers[0]))], frame
        case Sentence.ANSWER:
            words = words_of(answers[0])
            wording.statements, wording.prompt = [Statement(words, words, [])], ""
            if sorted(filter(str.isalnum, words)) != sorted(filter(str.isalnum, given)):
                wording.lead_in = f"{lead_in} {frame}".strip()
        case Sentence.TEXT:
            wording.statements = [Statement(given, given, [])]
        case _:
            wording.statements = _question(wording, given, words_of(without_hints(answers[0])))
    return wording


def _filled(frame: str, frame_words: list[str], answers: list[str]) -> list[Statement]:
    whole = _with_answers(frame_words, iter(answers))
    if len(frame_words) < 6 or len(parts := _SENTENCE_END.split(frame)) < 2:
        return [whole]
    statements, remaining, position = [whole], iter(answers), 0
    is_passage = size_of(whole.words) >= _PASSAGE
    for part in parts:
        position += len(part)
        if SLOT in part:
            sentence = _with_answers(words_of(part), remaining)
            size = size_of(sentence.words)
            is_closing = size <= _LONGEST_FORMULA and position > (1 - _LAST_PART) * len(frame)
            role = Role.PART if not is_passage else Role.CLOSING if is_closing else Role.IN_PASSAGE
            if size >= _LEAST_SENTENCE and sentence.words != whole.words:
                statements.append(sentence._replace(role=role))
    return statements


def _with_answers(frame_words: list[str], answers: Iterator[str]) -> Statement:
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
    return Statement(words, given, asked)


def _corrected(shown: list[str], answer: list[str]) -> Statement:
    """A correction asks for the words that it changes."""
    kept = set(shown)
    return Statement(answer, [word for word in answer if word in kept], [word for word in answer if word not in kept])


def _pairs(content: Content) -> list[Statement]:
    sides = sorted((words_of(plain(left)), words_of(plain(right))) for left, right in content.pairs)
    pairs = [Statement(left + right, left + right, [], Role.PAIR) for left, right in sides]
    # In the whole, each pair is one word, so that two tasks are as alike as the pairs that they share.
    names = [str(crc32(" ".join(pair.words).encode())) for pair in pairs]
    return [Statement(names, names, []), *pairs, *_sentences((side, Role.ASIDE) for pair in sides for side in pair)]


def _sentences(candidates: Iterable[tuple[list[str], Role]]) -> list[Statement]:
    return [Statement(words, words, [], role) for words, role in candidates if size_of(words) >= _LEAST_SENTENCE]


def _question(wording: Wording, given: list[str], answer: list[str]) -> list[Statement]:
    if wording.content.definition.sentence is Sentence.BOTH:
        others = [(answer, Role.PART), (given, Role.PART)]
    else:
        quotations = [first or second for first, second in _QUOTATION.findall(wording.frame)]
        others = [(words_of(text), Role.PART if text[-1] in ".!?。" else Role.ASIDE) for text in quotations]
        if wording.is_about_its_options:
            answer = [
                word for option in sorted(wording.content.gaps[0].distractors) for word in words_of(plain(option))
            ]
        else:
            others.append((answer, Role.ASIDE))
    return [Statement(given + answer, given, answer), *_sentences(others)]
