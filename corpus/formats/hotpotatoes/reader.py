"""Reads the files that the Hot Potatoes programs save, whose texts are HTML that is escaped a second time."""

import html
from collections.abc import Callable
from dataclasses import replace

from corpus.content import Content
from corpus.formats import questions
from corpus.formats.errors import FormatError
from corpus.formats.files import File
from corpus.formats.gaps import make_gap
from corpus.formats.markup import MARK, marked_text, maybe_html, plain, text_and_media
from corpus.formats.records import Reading, ReadOptions, Record
from corpus.formats.xml_files import Element, parse

_SEVERAL_TO_TICK = "4"
_TYPED = "2"


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    reading.format = "Hot Potatoes"
    root = parse(file.text)
    program = root.tag.removeprefix("hotpot").removesuffix("file")
    if program not in _PROGRAMS:
        raise FormatError(f"Of Hot Potatoes, JCloze, JQuiz, JMatch and JMix are read, but not {program[:20]}.")
    path, build = _PROGRAMS[program]
    instruction = _plain(root, f"hotpotconfigfile/{program}/instructions")
    passage = _plain(root, "data/reading/readingtext") if _plain(root, "data/reading/includereading") != "0" else ""

    def record(place: str, part: Element) -> Record:
        content = replace(build(part), instruction=instruction, context=passage)
        return Record(content, section=_plain(root, "data/title"), place=place)

    for number, part in enumerate(root.iterfind(path), 1):
        if program != "jquiz" or _plain(part, "question"):
            reading.add(f"question {number} (line {part.sourceline})", record, part)


def _html(text: str | None) -> str:
    return maybe_html(html.unescape(text or ""))


def _plain(parent: Element, path: str) -> str:
    return plain(_html(parent.findtext(path)))


def _answers(record: Element) -> tuple[list[str], list[str]]:
    """The right ones, and all of them."""
    answers = [(_plain(answer, "text"), answer.findtext("correct") != "0") for answer in record.iter("answer")]
    return [text for text, is_right in answers if text and is_right], [text for text, _ in answers if text]


def _cloze(passage: Element) -> Content:
    records = passage.findall("questionrecord")
    if not records:
        raise FormatError("The text has no gap.")
    accepted = [_answers(record)[1] for record in records]
    has_list = passage.xpath("//jcloze/*[self::usedropdownlist or self::includewordlist][. = '1']")
    pool = [answers[0] for answers in accepted if answers and has_list]
    gaps = [make_gap(own, pool, hint=_plain(record, "clue")) for own, record in zip(accepted, records, strict=True)]
    text, media = text_and_media(_html(MARK.join([passage.text or "", *(record.tail or "" for record in records)])))
    return Content(marked_text(text, gaps), tuple(gaps), media=media)


def _quiz(record: Element) -> Content:
    kind = record.findtext("questiontype")
    right, offered = _answers(record)
    gap = make_gap(right, () if kind == _TYPED else offered, hint=_plain(record, "clue"))
    return questions.answered(_html(record.findtext("question")), gap, needs_all=kind == _SEVERAL_TO_TICK)


def _match(exercise: Element) -> Content:
    pairs = [(_plain(pair, "leftitem/text"), _plain(pair, "rightitem/text")) for pair in exercise.iterfind("pair")]
    return questions.matching(_html(exercise.findtext("../title")), pairs)


def _mix(exercise: Element) -> Content:
    tokens = [plain(_html(segment.text)) for segment in exercise.iterfind("mainorder/segment")]
    others = [plain(_html(alternate.text)) for alternate in exercise.iter("alternate")]
    return questions.ordering("", tokens, others)


_PROGRAMS: dict[str, tuple[str, Callable[[Element], Content]]] = {
    "jcloze": ("data/gapfill", _cloze),
    "jquiz": ("data/questions/questionrecord", _quiz),
    "jmatch": ("data/matchingexercise", _match),
    "jmix": ("data/jumbledorderexercise", _mix),
}
