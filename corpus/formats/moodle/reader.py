"""Moodle XML question banks."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from lxml import etree

from corpus.content import Content, Gap
from corpus.formats import limits
from corpus.formats.errors import FormatError
from corpus.formats.files import File
from corpus.formats.gaps import make_gap, place_one
from corpus.formats.markup import (
    MARK,
    marked_text,
    maybe_html,
    media_hash,
    plain,
    split_instruction,
    text_and_media,
    to_html,
)
from corpus.formats.moodle import answers as kinds
from corpus.formats.moodle.answers import Answer, section_of, split_embedded, unusual_kinds, weighted_gap
from corpus.formats.moodle.writer import usual_name, usual_type
from corpus.formats.records import Reading, ReadOptions, Record, Unscored
from corpus.formats.tags import split_tags

Element = Any

_UNSCORED = {"truefalse": "true/false", "match": "matching"}
_SLOT = re.compile(r"\[\[(\d{1,4})\]\]")
_TOO_DEEP = etree.XPath("." + "/*" * limits.MAX_NESTING)
_ATTACHED = "@@PLUGINFILE@@/"


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    reading.format = "Moodle XML"
    section, number = "", 0
    for question in _questions(file.text):
        if question.get("type") == "category":
            section = section_of(_text(question, "category"))
        else:
            number += 1
            reading.add(f"question {number} (line {question.sourceline})", _record, question, section)
    # Moodle keeps an id unique only within its category. Where that is not needed, a question may change category.
    ids = [record.id for record in reading.records if record.id]
    if len(set(ids)) == len(ids):
        reading.records = [replace(record, source="") for record in reading.records]


def _questions(text: str) -> Iterator[Element]:
    """One at a time, since the tree of a whole bank takes twenty times the memory of its file."""
    if "<!ENTITY" in text:
        raise FormatError("The XML declares entities, which Moodle never does. They are not read.")
    limits.within(text.count("<"), limits.MAX_XML_TAGS, "XML tags")
    # Attached media can exceed the library's own limit of 10 MB for one text.
    events = etree.iterparse(
        io.BytesIO(text.lstrip().encode()),
        tag="question",
        encoding="utf-8",
        resolve_entities=False,
        remove_comments=True,
        huge_tree=True,
    )
    try:
        for _, question in events:
            _check_tree(question.getroottree().getroot(), question)
            yield question
            question.clear()
    except etree.XMLSyntaxError as error:
        raise FormatError(f"The XML is damaged: {error.msg}.") from error
    _check_tree(events.root, events.root)


def _check_tree(root: Element, part: Element) -> None:
    if root.tag != "quiz":
        raise FormatError(f"This is not Moodle XML: it starts with <{root.tag}>, not <quiz>.")
    if _TOO_DEEP(part):
        raise FormatError(f"There are more than {limits.MAX_NESTING} levels of nesting, which is the limit.")


def _record(place: str, question: Element, section: str) -> Record:
    type_name = question.get("type", "").replace("multianswer", "cloze")
    if type_name not in ("multichoice", "shortanswer", "cloze", "gapselect", "ddwtos", "gapfill"):
        raise Unscored(_UNSCORED.get(type_name, type_name[:60] or "no type"))
    instruction, stem = split_instruction(_html(_child(question, "questiontext")))
    if type_name in ("multichoice", "shortanswer"):
        gap, kind = _only_gap(question, type_name)
        text, media = text_and_media(stem)
        content, gap_kinds = Content(*place_one(text, gap)), [kind]
    else:
        if type_name == "cloze":
            stem, gaps, gap_kinds = split_embedded(stem)
        else:
            stem, gaps = (_delimited_gaps if type_name == "gapfill" else _slots)(question, stem)
            gap_kinds = list(map(kinds.usual_kind, gaps))
        if not gaps:
            raise FormatError("The question has no gap.")
        text, media = text_and_media(stem)
        content = Content(marked_text(text, gaps), tuple(gaps))
    language, level, tags = split_tags(_text(tag) for tag in question.iter("tag"))
    name = _text(question, "name")
    extra = {
        "name": "" if name == usual_name(content) else name,
        "moodle_type": "" if type_name == usual_type(content) else type_name,
        "general_feedback": plain(_html(_child(question, "generalfeedback"))),
        "tags": ", ".join(tags),
    } | unusual_kinds(content.gaps, gap_kinds)
    content = replace(
        content,
        language=language,
        instruction=instruction,
        hint="\n".join(filter(None, (plain(_html(hint)) for hint in question.iterchildren("hint")))),
        media=tuple(_media_name(question, address) for address in media),
        extra={key: value for key, value in extra.items() if value},
    )
    return Record(content, _text(question, "idnumber"), section, level, section, place)


def _only_gap(question: Element, type_name: str) -> tuple[Gap, str]:
    if type_name == "shortanswer":
        kind = kinds.TYPED_WITH_CASE if _text(question, "usecase") in ("1", "true") else kinds.TYPED
    else:
        kind = kinds.SEVERAL_CHOICES if _text(question, "single") in ("0", "false") else kinds.ONE_CHOICE
    answers = []
    for answer in question.iterchildren("answer"):
        text, media = (_text(answer), ()) if type_name == "shortanswer" else text_and_media(_html(answer))
        pictured = " ".join(_media_name(answer, address) for address in media)
        answers.append(Answer(text or pictured, _fraction(answer), plain(_html(_child(answer, "feedback")))))
    return weighted_gap(answers, kind), kind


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
    """The Gapfill plugin: `[answer|alternative]`, with wrong answers that all gaps share."""
    delimiters = _text(question, "delimitchars") or "[]"
    opening, closing = re.escape(delimiters[0]), re.escape(delimiters[-1])
    parts = re.split(f"{opening}([^{opening}{closing}]*){closing}", stem)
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
    text, text_format = _text(element), element.get("format", "html")
    return text if text_format == "html" else to_html(text) if text_format == "plain_text" else maybe_html(text)
