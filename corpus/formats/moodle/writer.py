"""Records as a Moodle XML question bank."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, BinaryIO

from lxml import etree

from corpus.content import GAP, Content, Gap, spoken
from corpus.formats.losses import MEDIA, unplaced_fields
from corpus.formats.markup import framed, to_html, xml_safe
from corpus.formats.moodle import answers as kinds
from corpus.formats.records import Record
from corpus.formats.styles import styled, with_styles
from corpus.formats.tags import own_tags

Element = Any

BLANK = "_____"
TOP = "$course$/top"
NOTES = {
    "moodle": (
        "Moodle imports these as new questions and deletes nothing. "
        "Import them into an empty category, or follow the change list in the old one.",
    )
}

_NOTHING = "-"
_CARRIED = ("name", "moodle_type", "moodle_gaps", "general_feedback", "tags")
_BY_PLACE = re.compile(
    r"\b(?:(?:all|none|both|neither) of the above|[a-d] (?:and|or|und|oder|et|y) [a-d]$|alle oben|"
    r"keine der oben|(?:todas|ninguna de) las anteriores)",
    re.IGNORECASE,
)


def write(records: Iterable[Record], out: BinaryIO, given: Iterable[str] = ()) -> None:
    """`given` are questions that are XML already. A record's `address` may give the levels of its category."""
    out.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n')
    out.writelines(text.encode() for text in given)
    for number, (levels, own) in enumerate(groupby(records, lambda record: record.address or (record.section,))):
        if number or any(levels):
            out.write(written(category_of(category_path(TOP, list(map(str, levels))))).encode())
        out.writelines(written(question_of(record)).encode() for record in own)
    out.write(b"</quiz>\n")


def losses(record: Record) -> Iterator[str]:
    content = record.content.plain
    choices = [choice for gap in content.gaps for choice in (gap.answer, *gap.alternatives, *gap.distractors)]
    kind = usual_type(content)
    if any(gap.hint for gap in content.gaps):
        yield "Moodle has no hint for a single gap, so such hints are left out."
    if "" in choices and content.definition.needs_answer:
        yield "Moodle needs text in every answer, so - stands for nothing."
    if content.media:
        yield MEDIA
    if content.is_chosen and any(map(_BY_PLACE.search, choices)):
        yield "An option refers to the others, as “Both a and b” does, and their order is not known. Put it right."
    if content.extra.get("moodle_type") in ("ddwtos", "gapselect", "gapfill"):
        yield "Drag-and-drop, select and Gapfill questions become cloze questions."
    if content.type == "order" and kind != "ordering":
        yield "Where the words to order do not make up the answer exactly, the sentence has to be typed."
    if kind == "ordering" and content.gaps[0].alternatives:
        yield "An ordering question accepts only one order."
    if kind == "matching" and len(content.pairs) < 3:
        yield "Moodle asks for at least three answers in a matching question, once it is edited there."
    yield from unplaced_fields(content, _CARRIED)


def written(element: Element) -> str:
    return etree.tostring(element, encoding="unicode", pretty_print=True)


def category_path(top: str, levels: Sequence[str]) -> str:
    return "/".join(filter(None, [top, *(level.replace("/", "//") for level in levels)]))


def category_of(path: str) -> Element:
    element = etree.Element("question", type="category")
    add_text(element, "category", path)
    return element


def usual_name(content: Content) -> str:
    return xml_safe(" ".join(content.text.split())[:80]).strip()


def usual_type(content: Content) -> str:
    """Only a cloze question can hold several gaps, or tell a gap from the author's own underscores."""
    if content.type == "order" and _in_order(content):
        return "ordering"
    if content.type == "truefalse" and content.gaps[0].answer.lower() in ("true", "false"):
        return "truefalse"
    if content.type in ("matching", "open"):
        return "matching" if content.type == "matching" else "essay"
    if content.combined_separator:
        return "multichoice"
    is_cloze = GAP in content.text and (len(content.gaps) > 1 or "_" in "".join(content.pieces))
    return "cloze" if is_cloze else _single_type(kinds.usual_kind(content.gaps[0]))


def question_of(record: Record) -> Element:
    content = styled(record.content)
    kind, gap_kinds = usual_type(content), kinds_of(content)
    if GAP in content.text and content.extra.get("moodle_type") in ("cloze", "ddwtos", "gapselect", "gapfill"):
        kind = "cloze"
    elif kind in ("multichoice", "shortanswer"):
        kind = _single_type(gap_kinds[0])
    question = etree.Element("question", type=kind)
    if GAP not in content.text:
        body = to_html(content.text)
    else:
        gaps = map(embedded, content.gaps, gap_kinds) if kind == "cloze" else [BLANK] * len(content.gaps)
        body = "".join(to_html(piece, "{}") + gap for piece, gap in zip(content.pieces, [*gaps, ""], strict=True))
    if content.type == "order" and kind != "ordering" and content.tokens[0] not in content.text:
        body += "<br>" + to_html(" / ".join(content.tokens))
    add_text(question, "name", str(content.extra.get("name") or usual_name(record.content.plain)))
    add_text(question, "questiontext", framed(f"<p>{body}</p>", content, "{}"), format="html")
    feedback = content.gaps[0].explanation if kind in ("ordering", "matching", "essay") else ""
    add_text(question, "generalfeedback", to_html(str(content.extra.get("general_feedback", feedback))), format="html")
    _set(question, idnumber=xml_safe(record.id))
    _add_task(question, content, kind, gap_kinds[0])
    if content.hint:
        add_text(question, "hint", to_html(content.hint), format="html")
    tags = etree.SubElement(question, "tags")
    given = content.extra.get("tags") or []
    for tag in [*map(str, given if isinstance(given, list) else str(given).split(",")), *own_tags(record)]:
        add_text(tags, "tag", tag.strip())
    return question


def kinds_of(content: Content) -> list[str]:
    """How each gap is answered: as imported, unless an edit has made that impossible."""
    stored = str(content.extra.get("moodle_gaps", "")).split()
    if len(stored) != len(content.gaps):
        stored = [""] * len(content.gaps)
    return [kind_of(gap, kind) for kind, gap in zip(stored, content.gaps, strict=True)]


def kind_of(gap: Gap, before: str = "") -> str:
    if gap.all_required:
        return kinds.SEVERAL_CHOICES
    if before == kinds.NUMBER:
        fits = not gap.distractors and gap.answer.lstrip("-").replace(",", ".").replace(".", "", 1).isdecimal()
    else:
        fits = before in kinds.KINDS and (_single_type(before) == "shortanswer" or bool(gap.distractors))
    return before if fits else kinds.usual_kind(gap)


def combined(content: Content) -> Gap:
    """The one choice that fills all its blanks."""
    answer = content.combined_separator.join(gap.answer for gap in content.gaps)
    return Gap(answer, (), content.gaps[0].distractors, content.gaps[0].explanation)


def weighted(gap: Gap, kind: str) -> list[kinds.Answer]:
    accepted = (gap.answer, *gap.alternatives)
    # Where several may be ticked, wrong ones must cost marks, or ticking all would earn them all.
    right, wrong = (100 / len(accepted), -100 / len(accepted)) if kind == kinds.SEVERAL_CHOICES else (100, 0)
    star = "\\*" if kind in (kinds.TYPED, kinds.TYPED_WITH_CASE) else "*"
    return [
        kinds.Answer(text.replace("*", star) or _NOTHING, credit, gap.explanation if text == gap.answer else "")
        for texts, credit in ((accepted, right), (gap.distractors, wrong))
        for text in texts
    ]


def embedded(gap: Gap, kind: str) -> str:
    options = [
        ("=" if credit > 0 else "") + in_braces(text) + (feedback and "#" + in_braces(feedback))
        for text, credit, feedback in weighted(gap, kind)
    ]
    # The correct option comes first here, so Moodle must shuffle them.
    shuffled = "S" if _single_type(kind) == "multichoice" else ""
    return f"{{1:{kind}{shuffled}:{'~'.join(options)}}}"


def in_braces(text: str) -> str:
    return to_html(text, "{}~#\\=%").replace("&amp;", "&#38;")


def add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = etree.SubElement(parent, tag, attributes)
    etree.SubElement(element, "text").text = with_styles(xml_safe(text))
    return element


def add_answer(question: Element, answer: kinds.Answer, is_typed: bool) -> Element:
    shown, text_format = (answer.text, "moodle_auto_format") if is_typed else (to_html(answer.text), "html")
    element = add_text(question, "answer", shown, fraction=f"{answer.credit:.7g}", format=text_format)
    add_text(element, "feedback", to_html(answer.feedback), format="html")
    return element


def add_pair(question: Element, left: str, right: str) -> Element:
    element = add_text(question, "subquestion", to_html(left), format="html")
    add_text(element, "answer", right)
    return element


def _single_type(kind: str) -> str:
    return "multichoice" if kind in (kinds.ONE_CHOICE, kinds.SEVERAL_CHOICES) else "shortanswer"


def _set(question: Element, **settings: str) -> None:
    for name, value in settings.items():
        etree.SubElement(question, name).text = value


def _add_task(question: Element, content: Content, kind: str, gap_kind: str) -> None:
    gap = combined(content) if content.combined_separator else content.gaps[0]
    answers: Iterable[kinds.Answer] = ()
    if kind == "shortanswer":
        _set(question, usecase="1" if gap_kind == kinds.TYPED_WITH_CASE or _turns_on_case(content) else "0")
        answers = weighted(gap, gap_kind)
    elif kind == "multichoice":
        _set(question, single="true" if gap_kind == kinds.ONE_CHOICE else "false", shuffleanswers="true")
        answers = weighted(gap, gap_kind)
    elif kind == "truefalse":
        rights = {truth: truth == gap.answer.lower() for truth in ("true", "false")}
        answers = [kinds.Answer(truth, 100 * is_it, gap.explanation * is_it) for truth, is_it in rights.items()]
    elif kind == "ordering":
        _set(question, layouttype="HORIZONTAL", selecttype="ALL", selectcount="0", gradingtype="ALL_OR_NOTHING")
        answers = [kinds.Answer(token, place) for place, token in enumerate(_in_order(content), 1)]
    elif kind == "matching":
        _set(question, shuffleanswers="true")
        for left, right in content.pairs:
            add_pair(question, left, right)
    elif kind == "essay":
        _set(question, responseformat="editor", responserequired="1", responsefieldlines="10", attachments="0")
        add_text(question, "graderinfo", to_html(gap.answer), format="html")
        add_text(question, "responsetemplate", "", format="html")
    for answer in answers:
        add_answer(question, answer, is_typed=kind in ("shortanswer", "truefalse"))


def _turns_on_case(content: Content) -> bool:
    """A sentence whose only fault is a capital would otherwise be right as it stands."""
    return content.type == "correction" and content.text.casefold() == content.gaps[0].answer.casefold()


def _in_order(content: Content) -> list[str]:
    """The words to order as they stand in the answer, or none if they do not make it up."""

    def letters(text: str) -> str:
        return re.sub(r"[\W_]", "", spoken(text)).casefold()

    rest, left, found = letters(content.gaps[0].answer), list(content.tokens), []
    while rest and (token := max((each for each in left if rest.startswith(letters(each))), key=len, default="")):
        rest = rest.removeprefix(letters(token))
        found.append(left.pop(left.index(token)))
    return [] if rest or any(map(letters, left)) or len(found) < 2 else found + left
