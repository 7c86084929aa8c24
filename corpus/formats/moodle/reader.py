"""Moodle XML question banks."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from lxml import etree

from corpus.content import Content, Gap
from corpus.formats import limits, questions
from corpus.formats.errors import FormatError
from corpus.formats.files import File
from corpus.formats.gaps import make_gap
from corpus.formats.markup import (
    MARK,
    maybe_html,
    media_hash,
    plain,
    text_and_media,
    unframed,
)
from corpus.formats.moodle import answers as kinds
from corpus.formats.moodle.answers import Answer, section_of, split_embedded, unusual_kinds, weighted_gap
from corpus.formats.moodle.writer import usual_name, usual_type
from corpus.formats.records import Reading, ReadOptions, Record, Unscored
from corpus.formats.tags import split_tags
from corpus.formats.xml_files import SAFELY, Element, check_depth, checked, damage

_SLOT = re.compile(r"\[\[(\d{1,4})\]\]")
_ATTACHED = "@@PLUGINFILE@@/"
_SEVERAL_TO_TICK = ("multichoiceset", "oumultiresponse")
_WITH_ONE_GAP = ("multichoice", "shortanswer", "numerical", *_SEVERAL_TO_TICK)
_WITH_GAPS = ("cloze", "gapselect", "ddwtos", "gapfill", "wordselect")
_MATCHING = ("matching", "match", "ddmatch")
_WITHOUT_GAPS = ("truefalse", "essay", "ordering", *_MATCHING)


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    reading.format = "Moodle XML"
    section, number = "", 0
    for index, question in enumerate(_questions(file.text)):
        if question.get("type") == "category":
            section = section_of(_text(question, "category"))
        else:
            number += 1
            place = f"question {number}{kinds.named(_text(question, 'name'))} (line {question.sourceline})"
            reading.add(place, _record, question, section, address=(index,))
    reading.share_ids()  # Moodle keeps an id unique only within its category.


def _questions(text: str) -> Iterator[Element]:
    """One at a time, since the tree of a whole bank takes twenty times the memory of its file."""
    events = etree.iterparse(io.BytesIO(checked(text)), tag="question", **SAFELY)
    try:
        for _, question in events:
            # The settings of a plugin have a <question> of their own.
            if next(question.iterancestors("question"), None) is None:
                check_depth(question)
                yield question
                question.clear()
    except etree.XMLSyntaxError as error:
        raise damage(error) from error
    check_depth(events.root)


def _record(place: str, question: Element, section: str) -> Record:
    type_name = question.get("type", "").replace("multianswer", "cloze")
    instruction, context, stem = unframed(_html(_child(question, "questiontext")))
    if type_name in _WITH_ONE_GAP:
        gap, kind = _only_gap(question, type_name)
        content = questions.answered(stem, gap, gap.all_required)
        gap_kinds = [kind] * len(content.gaps)
    elif type_name == "cloze":
        stem, gaps, gap_kinds = split_embedded(stem)
        content = questions.gapped(stem, gaps)
    elif type_name in _WITH_GAPS:
        content = questions.gapped(
            *(_slots if type_name in ("gapselect", "ddwtos") else _delimited_gaps)(question, stem)
        )
        gap_kinds = list(map(kinds.usual_kind, content.gaps))
    elif type_name in _WITHOUT_GAPS:
        content, gap_kinds = _without_gaps(question, type_name, stem), []
    else:
        raise Unscored(type_name[:60] or "no type")
    language, level, tags = split_tags(_text(tag) for tag in question.iter("tag"))
    name = _text(question, "name")
    extra = {
        "name": "" if name == usual_name(content) else name,
        "moodle_type": "" if not gap_kinds or type_name == usual_type(content) else type_name,
        "general_feedback": plain(_html(_child(question, "generalfeedback"))),
        "tags": ", ".join(tags),
    } | (unusual_kinds(content.gaps, gap_kinds) if gap_kinds else {})
    content = replace(
        content,
        language=language,
        context=context,
        instruction=instruction or plain(_html(_child(question, "introduction"))),
        hint="\n".join(filter(None, (plain(_html(hint)) for hint in question.iterchildren("hint")))),
        media=tuple(_media_name(question, address) for address in content.media),
        extra={key: value for key, value in extra.items() if value},
    )
    return Record(content, _text(question, "idnumber"), section, level, section, place)


def _only_gap(question: Element, type_name: str) -> tuple[Gap, str]:
    if type_name == "shortanswer":
        kind = kinds.TYPED_WITH_CASE if _text(question, "usecase") in ("1", "true") else kinds.TYPED
    elif type_name == "numerical":
        kind = kinds.NUMBER
    else:
        is_several = type_name in _SEVERAL_TO_TICK or _text(question, "single") in ("0", "false")
        kind = kinds.SEVERAL_CHOICES if is_several else kinds.ONE_CHOICE
    shown = _text if type_name in ("shortanswer", "numerical") else _shown
    answers = [
        Answer(shown(answer), _fraction(answer), plain(_html(_child(answer, "feedback"))))
        for answer in question.iterchildren("answer")
    ]
    return weighted_gap(answers, kind), kind


def _without_gaps(question: Element, type_name: str, stem: str) -> Content:
    answers = list(question.iterchildren("answer"))
    if type_name == "essay":
        return questions.open_answer(stem)
    if type_name == "ordering":
        return questions.ordering(stem, list(map(_shown, answers)))
    if type_name in _MATCHING:
        parts = question.iterchildren("subquestion")
        return questions.matching(stem, [(_shown(part), plain(maybe_html(_text(part, "answer")))) for part in parts])
    right = next((answer for answer in answers if _fraction(answer) > 0), None)
    if right is None:
        raise FormatError("Neither true nor false is marked as correct.")
    # Files from old versions name the two in their own language, with true first.
    is_true = {"true": True, "false": False}.get(_text(right).lower(), right is answers[0])
    return questions.true_or_false(stem, is_true, plain(_html(_child(right, "feedback"))))


def _shown(element: Element) -> str:
    """A picture without text goes by its name."""
    text, media = text_and_media(_html(element))
    return text or " ".join(_media_name(element, address) for address in media)


def _slots(question: Element, stem: str) -> tuple[str, list[Gap]]:
    """`[[2]]` names the second option, and offers all the options of its group."""
    choices = [
        (plain(_text(choice)), _text(choice, "group") or "1") for choice in question.xpath("selectoption|dragbox")
    ] or [
        (plain(_text(old)), re.sub(r'"infinite".*', "", _text(old, "feedback")))
        for old in question.iterchildren("answer")
    ]
    groups = defaultdict(list)
    for option, group in choices:
        groups[group].append(option)
    numbers = [int(number) for number in _SLOT.findall(stem)]
    limits.within(len(numbers), limits.MAX_GAPS, "gaps")
    for number in numbers:
        if not 1 <= number <= len(choices):
            raise FormatError(f"The gap [[{number}]] names an option that the question does not have.")
    return _SLOT.sub(MARK, stem), [make_gap([choices[n - 1][0]], groups[choices[n - 1][1]]) for n in numbers]


def _delimited_gaps(question: Element, stem: str) -> tuple[str, list[Gap]]:
    """The Gapfill and Wordselect plugins: `[answer|alternative]`, with wrong answers that all gaps share."""
    delimiters = _text(question, "delimitchars") or "[]"
    opening, closing = re.escape(delimiters[0]), re.escape(delimiters[-1])
    parts = re.split(
        f"{opening}{{1,2}}([^{opening}{closing}]*){closing}{{1,2}}"
        if opening != closing
        else f"{opening}([^{opening}]*){closing}",
        stem,
    )
    limits.within(len(parts) // 2, limits.MAX_GAPS, "gaps")
    accepted = [["" if word.strip() == "!!" else plain(word) for word in gap.split("|")] for gap in parts[1::2]]
    wrong = [plain(_text(answer)) for answer in question.iterchildren("answer") if _fraction(answer) <= 0]
    return MARK.join(parts[::2]), [make_gap(answers, filter(None, wrong)) for answers in accepted]


def _fraction(answer: Element) -> float:
    try:
        return float(answer.get("fraction", "").replace(",", ".") or 0)
    except ValueError as error:
        raise FormatError(f"The fraction “{answer.get('fraction')[:20]}” of an answer is not a number.") from error


def _media_name(owner: Element, address: str) -> str:
    """Pasted pictures are all called image.png, so an attached file is known by its content too."""
    name = unquote(address.removeprefix(_ATTACHED).partition("?")[0]).rpartition("/")[2]
    for file in owner.iter("file") if address.startswith(_ATTACHED) else ():
        if file.get("name") == name:
            return f"{name}#{media_hash(''.join((file.text or '').split()))}"
    return address


def _child(parent: Element, tag: str) -> Element:
    """Several times faster than `find`."""
    return next(parent.iterchildren(tag), None)


def _text(parent: Element, tag: str = "") -> str:
    """Of the element's `<text>` child, or else its own. Files written by hand put tags there without CDATA."""
    holder = _child(parent, tag) if tag else parent
    if holder is None:
        return ""
    element = _child(holder, "text")
    if element is None:
        return (holder.text or "").strip()
    return ((element.text or "") + "".join(etree.tostring(child, encoding="unicode") for child in element)).strip()


def _html(element: Element) -> str:
    if element is None:
        return ""
    return kinds.as_html(_text(element), element.get("format", "html"))
