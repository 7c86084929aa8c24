"""Records as a Moodle XML question bank."""

from collections.abc import Sequence
from typing import Any

from lxml import etree

from corpus.content import GAP, Content, Gap
from corpus.formats.losses import losses, lost_fields
from corpus.formats.markup import framed, to_html, xml_safe
from corpus.formats.moodle import answers as kinds
from corpus.formats.records import Record, Written
from corpus.formats.tags import own_tags

Element = Any

_INPUT_BOX = "_____"
_NOTHING = "-"
_CARRIED = ("name", "moodle_type", "moodle_gaps", "general_feedback", "tags")
_LOSSES = {
    "Moodle has no hint for a single gap, so such hints were left out of {}.": lambda content: any(
        gap.hint for gap in content.gaps
    ),
    "Moodle needs text in every answer, so - stands for nothing in {}.": lambda content: any(
        "" in (gap.answer, *gap.alternatives, *gap.distractors) for gap in content.gaps
    ),
    "Only the addresses of pictures and sounds are kept for {}. Attach the files again in Moodle.": (
        lambda content: content.media
    ),
    "Drag-and-drop, select and Gapfill questions were written as cloze questions: {}.": lambda content: (
        content.extra.get("moodle_type") in ("ddwtos", "gapselect", "gapfill")
    ),
}
_ALWAYS = (
    "Moodle imports these as new questions, with its default marks and settings, and deletes nothing. "
    "Import them into an empty category, or follow the change list in the old one."
)


def write(records: Sequence[Record], retired: Sequence[Record]) -> Written:
    quiz, section = etree.Element("quiz"), ""
    for record in records:
        if record.section != section:
            section = record.section
            levels = [level.replace("/", "//") for level in section.split(kinds.LEVEL_SEPARATOR) if level]
            category = etree.SubElement(quiz, "question", type="category")
            _add(category, "category", "/".join(["$course$", "top", *levels]))
        _add_question(quiz, record)
    data = etree.tostring(quiz, xml_declaration=True, encoding="UTF-8", pretty_print=True)
    return Written(data, [_ALWAYS, *losses(records, _LOSSES), *lost_fields(records, _CARRIED)])


def usual_name(content: Content) -> str:
    return xml_safe(" ".join(content.text.split())[:80]).strip()


def usual_type(content: Content) -> str:
    """Only a cloze question can hold several gaps, or tell a gap from the author's own underscores."""
    is_cloze = GAP in content.text and (len(content.gaps) > 1 or "_" in "".join(content.pieces))
    return "cloze" if is_cloze else _single_type(kinds.usual_kind(content.gaps[0]))


def _single_type(kind: str) -> str:
    return "multichoice" if kind in (kinds.ONE_CHOICE, kinds.SEVERAL_CHOICES) else "shortanswer"


def _gap_kinds(content: Content) -> list[str]:
    """As imported, unless an edit has made that impossible."""
    stored = str(content.extra.get("moodle_gaps", "")).split()
    if len(stored) != len(content.gaps):
        stored = [""] * len(content.gaps)
    return [kind if _fits(kind, gap) else kinds.usual_kind(gap) for kind, gap in zip(stored, content.gaps, strict=True)]


def _fits(kind: str, gap: Gap) -> bool:
    if kind == kinds.NUMBER:
        return not gap.distractors and gap.answer.lstrip("-").replace(",", ".").replace(".", "", 1).isdecimal()
    return kind in kinds.KINDS and (_single_type(kind) == "shortanswer" or bool(gap.alternatives or gap.distractors))


def _add_question(quiz: Element, record: Record) -> None:
    content, gap_kinds = record.content, _gap_kinds(record.content)
    was_embedded = content.extra.get("moodle_type") in ("cloze", "ddwtos", "gapselect", "gapfill")
    is_cloze = usual_type(content) == "cloze" or (was_embedded and GAP in content.text)
    question = etree.SubElement(quiz, "question", type="cloze" if is_cloze else _single_type(gap_kinds[0]))
    *heads, tail = (to_html(piece, "{}") for piece in content.pieces)
    if is_cloze:
        body = "".join(
            head + _embedded(gap, kind) for head, gap, kind in zip(heads, content.gaps, gap_kinds, strict=True)
        )
    else:
        body = heads[0] + _INPUT_BOX if GAP in content.text else to_html(content.text)
    _add(question, "name", str(content.extra.get("name") or usual_name(content)))
    _add(question, "questiontext", framed(f"<p>{body}{tail}</p>", content, "{}"), format="html")
    _add(question, "generalfeedback", to_html(str(content.extra.get("general_feedback", ""))), format="html")
    etree.SubElement(question, "idnumber").text = xml_safe(record.id)
    if not is_cloze:
        _add_answers(question, content.gaps[0], gap_kinds[0])
    if content.hint:
        _add(question, "hint", to_html(content.hint), format="html")
    tags = etree.SubElement(question, "tags")
    given = content.extra.get("tags") or []
    for tag in [*map(str, given if isinstance(given, list) else str(given).split(",")), *own_tags(record)]:
        _add(tags, "tag", tag.strip())


def _add_answers(question: Element, gap: Gap, kind: str) -> None:
    is_typed = _single_type(kind) == "shortanswer"
    if is_typed:
        etree.SubElement(question, "usecase").text = "1" if kind == kinds.TYPED_WITH_CASE else "0"
    else:
        etree.SubElement(question, "single").text = "true" if kind == kinds.ONE_CHOICE else "false"
        etree.SubElement(question, "shuffleanswers").text = "true"
    for text, credit, feedback in _answers(gap, kind):
        shown, text_format = (text, "moodle_auto_format") if is_typed else (to_html(text), "html")
        answer = _add(question, "answer", shown, fraction=f"{credit:.7g}", format=text_format)
        _add(answer, "feedback", to_html(feedback), format="html")


def _answers(gap: Gap, kind: str) -> list[kinds.Answer]:
    accepted = (gap.answer, *gap.alternatives)
    # Where several may be ticked, wrong ones must cost marks, or ticking all would earn them all.
    right, wrong = (100 / len(accepted), -100 / len(accepted)) if kind == kinds.SEVERAL_CHOICES else (100, 0)
    star = "\\*" if kind in (kinds.TYPED, kinds.TYPED_WITH_CASE) else "*"
    return [
        kinds.Answer(text.replace("*", star) or _NOTHING, credit, gap.explanation if text == gap.answer else "")
        for texts, credit in ((accepted, right), (gap.distractors, wrong))
        for text in texts
    ]


def _embedded(gap: Gap, kind: str) -> str:
    def escaped(text: str) -> str:
        return to_html(text, "{}~#\\=%").replace("&amp;", "&#38;")

    options = [
        ("=" if credit > 0 else "") + escaped(text) + (feedback and "#" + escaped(feedback))
        for text, credit, feedback in _answers(gap, kind)
    ]
    # The correct option comes first here, so Moodle must shuffle them.
    shuffled = "S" if _single_type(kind) == "multichoice" else ""
    return f"{{1:{kind}{shuffled}:{'~'.join(options)}}}"


def _add(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = etree.SubElement(parent, tag, attributes)
    etree.SubElement(element, "text").text = xml_safe(text)
    return element
